package dev.huddlempi.trace.format;

import dev.huddlempi.launcher.protocol.ObjectFiles;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/**
 * What one rank must do again in a replay. Beside this record, each of the rank's threads has a
 * file of steps, of four ints each. All these files are deleted when the job ends.
 *
 * <pre>
 * | ENTER      | site   | 0   | 0                         |
 * | SEND       | peer   | tag | 0                         |
 * | POST       | peer   | tag | index into matchedSources |
 * | COLLECTIVE | root   | 0   | 0                         |
 * | PUT or GET | target | 0   | 0                         |
 * | CHOICE     | value  | 0   | 0                         |
 * </pre>
 *
 * @param threads their names, in the order of their first calls
 * @param matchedSources the source that each receive or probe matched in the record
 * @param isComplete whether the recorded job succeeded; if not, ranks may run past their last step
 */
@SuppressWarnings("ArrayRecordComponent") // It may hold millions, and is never compared.
public record ReplayPlan(
    List<String> threads, List<CallSite> sites, int[] matchedSources, boolean isComplete)
    implements Serializable {

  /** The ranks of a replay have this property, which names the directory of the plans. */
  public static final String DIRECTORY_PROPERTY = "huddle.replayPlans";

  public static File stepsFile(Path directory, int rank, int thread) {
    return directory.resolve(rank + "-" + thread).toFile();
  }

  public void write(Path directory, int rank) throws IOException {
    ObjectFiles.write(directory.resolve("" + rank), this);
  }

  public static ReplayPlan read(Path directory, int rank) throws IOException {
    return ObjectFiles.read(directory.resolve("" + rank), ReplayPlan.class);
  }
}
