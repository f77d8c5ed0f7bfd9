package dev.huddlempi.launcher;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * One thing that has gone wrong in a job.
 *
 * @param text the whole of it, as the user has seen it
 * @param parts what each of the ranks that it concerns has to do with it
 */
public record Problem(String text, List<Part> parts, boolean isWarning) {
  public Problem(String text, List<Part> parts) {
    this(text, parts, false);
  }

  /** One rank's part, such as "recv at Heat.java:41 waits for a message from rank 1". */
  public record Part(int rank, String text) {}

  /** A problem whose text is about all these ranks alike. */
  public static Problem of(String text, Collection<Integer> ranks) {
    List<Part> parts = new ArrayList<>();
    for (int rank : ranks) {
      parts.add(new Part(rank, text));
    }
    return new Problem(text, parts);
  }

  /** The same problem, as one that does not fail the job. */
  public Problem asWarning() {
    return new Problem(text, parts, true);
  }
}
