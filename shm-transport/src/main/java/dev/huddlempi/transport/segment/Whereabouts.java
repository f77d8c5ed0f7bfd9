package dev.huddlempi.transport.segment;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/**
 * What a rank tells its launcher, through a file in the job's directory, when asked where it is.
 *
 * @param waits one for each thread that waits in MPI, and for each line that polls
 * @param held the first messages that have arrived and that no receive has matched
 * @param elsewhere if no thread waits in MPI, what the main thread does, such as "running at
 *     Heat.java:41"
 */
public record Whereabouts(List<Wait> waits, List<Held> held, String elsewhere)
    implements Serializable {
  /** Stands for any rank, or any tag. */
  public static final int ANY = Integer.MIN_VALUE;

  /** The collective that a rank in Finalize names. */
  public static final String FINALIZE = "Finalize";

  /** What a rank needs a peer to do. */
  public enum Verb {
    SEND,
    RECEIVE,
    /** To call the same collective. */
    JOIN,
    /** To do its part on a window or a file. */
    ACT,
    /** Not of the peer itself: whoever holds a lock on its window has to let go. */
    UNLOCK
  }

  /** {@code site} is such as "recv at Heat.java:41"; with {@code polls} it is called in a loop. */
  public record Wait(String site, boolean polls, List<Want> wants) implements Serializable {}

  /**
   * One thing that a wait needs.
   *
   * @param peer a rank in the communicator, or {@link #ANY}
   * @param process that rank's process id, or {@link #ANY}
   * @param tag for a collective, its sequence number
   * @param collective the collective with its arguments, what to do for {@link Verb#ACT}, or empty
   */
  public record Want(
      Verb verb,
      long context,
      String communicator,
      int peer,
      int process,
      int tag,
      String collective)
      implements Serializable {
    public boolean isFinalize() {
      return collective.equals(FINALIZE);
    }
  }

  /** A message that waits for its receive; the fields are those of {@link Want}. */
  public record Held(long context, int process, int tag, String collective)
      implements Serializable {}

  public void write(Path directory, int rank) throws IOException {
    try (ObjectOutputStream out =
        new ObjectOutputStream(new java.io.FileOutputStream(file(directory, rank)))) {
      out.writeObject(this);
    }
  }

  public static Whereabouts read(Path directory, int rank) throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new java.io.FileInputStream(file(directory, rank)))) {
      return (Whereabouts) in.readObject();
    } catch (ClassNotFoundException foreign) {
      throw new IOException(foreign);
    }
  }

  private static java.io.File file(Path directory, int rank) {
    return directory.resolve("whereabouts-" + rank).toFile();
  }
}
