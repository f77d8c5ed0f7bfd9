package dev.huddlempi.launcher.protocol;

import dev.huddlempi.transport.segment.AwaitedAction;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a rank is waiting for. The rank writes it to a file in the job's directory when a {@link
 * DeadlockQuery} asks for it.
 *
 * @param waits one for each thread that waits in MPI, and for each line of the program that polls
 * @param unexpected the first few messages that have arrived and that no receive has matched
 * @param mainThread what the main thread does, such as "running at Heat.java:41"; it is shown if
 *     there are no waits
 */
public record WaitReport(List<Wait> waits, List<UnexpectedMessage> unexpected, String mainThread)
    implements Serializable {
  /** Stands for any rank, or any tag. */
  public static final int ANY = Integer.MIN_VALUE;

  /** The name of the collective that a rank in Finalize waits in. */
  public static final String FINALIZE = "Finalize";

  /**
   * An MPI call that cannot complete.
   *
   * @param callSite such as "recv at Heat.java:41"
   * @param polls whether the program repeats the call in a loop, rather than blocks in it
   */
  public record Wait(String callSite, boolean polls, List<Dependency> dependencies)
      implements Serializable {}

  /**
   * One thing that a peer has to do before a call can complete: an edge of the wait-for graph.
   *
   * @param peer a rank in the communicator, or {@link #ANY}
   * @param processId that rank's process id, or {@link #ANY}
   * @param tag the message's tag, or the collective's sequence number
   * @param collective the collective with its arguments; for {@link AwaitedAction#ACT}, what the
   *     peer has to do; otherwise empty
   */
  public record Dependency(
      AwaitedAction action,
      long context,
      String communicator,
      int peer,
      int processId,
      int tag,
      String collective)
      implements Serializable {
    public boolean isFinalize() {
      return collective.equals(FINALIZE);
    }
  }

  /** A message that no receive has matched. Its fields mean the same as a {@link Dependency}'s. */
  public record UnexpectedMessage(long context, int processId, int tag, String collective)
      implements Serializable {}

  public void write(Path jobDirectory, int rank) throws IOException {
    Files.deleteIfExists(file(jobDirectory, rank));
    ObjectFiles.write(file(jobDirectory, rank), this);
  }

  public static WaitReport read(Path jobDirectory, int rank) throws IOException {
    return ObjectFiles.read(file(jobDirectory, rank), WaitReport.class);
  }

  private static Path file(Path jobDirectory, int rank) {
    return jobDirectory.resolve("wait-report-" + rank);
  }
}
