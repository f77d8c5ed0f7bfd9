package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Lets code in the launcher's JVM, such as the tracer or the JUnit engine, take part in a job. It
 * is not called for the jobs that this one spawns.
 */
public interface JobExtension {
  JobExtension NONE = new JobExtension() {};

  /**
   * Called before any rank starts, and returns the programs to run. Files that it puts in the job's
   * directory are deleted when the job ends.
   */
  default List<Program> prepare(Path directory, List<Program> programs)
      throws IOException, LaunchException {
    return programs;
  }

  /** Polled while the job runs. A message ends the job as a failure. */
  default Optional<String> failure() {
    return Optional.empty();
  }

  /** Polled while the job runs. A message ends it as a timeout, with each rank's state. */
  default Optional<String> timeout() {
    return Optional.empty();
  }

  /**
   * Called when the time has run out, before the ranks are asked where they are. It lets go of the
   * ranks that this extension keeps waiting, and returns them.
   */
  default List<Integer> releaseRanks() {
    return List.of();
  }

  /** Called when the job's outcome is known, while its directory still exists. */
  default void beforeCleanUp() throws IOException {}

  /** Called when the ranks have ended, and returns what the launcher is to report. */
  default JobResult afterEnd(JobResult result) {
    return result;
  }

  /** Called last, however the job ends, and perhaps twice. */
  default void close() {}

  /** Both extensions in turn. The second prepares what the first has, and sees its result. */
  default JobExtension andThen(JobExtension second) {
    return new ExtensionPair(this, second);
  }
}
