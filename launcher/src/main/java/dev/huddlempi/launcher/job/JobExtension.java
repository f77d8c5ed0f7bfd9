package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Code in the launcher's JVM that works with a job's ranks, though not with those they spawn. */
public interface JobExtension {
  JobExtension NONE = new JobExtension() {};

  /**
   * Comes before any rank starts, and returns the programs to run. What it puts in the job's
   * directory goes when the job ends.
   */
  default List<Program> prepare(Path directory, List<Program> programs)
      throws IOException, LaunchException {
    return programs;
  }

  /** Why the job has to end, if it has. */
  default Optional<String> failure() {
    return Optional.empty();
  }

  /** Which time limit has run out, if one has. The job then ends with where each rank is. */
  default Optional<String> timeout() {
    return Optional.empty();
  }

  /** Comes when the ranks have ended, and returns what the launcher is to report. */
  default JobResult afterEnd(JobResult verdict) {
    return verdict;
  }

  /** Comes last, however the job ends, and perhaps twice. */
  default void close() {}
}
