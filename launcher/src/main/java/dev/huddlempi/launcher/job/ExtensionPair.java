package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Two extensions of one job, called one after the other. */
record ExtensionPair(JobExtension first, JobExtension second) implements JobExtension {
  @Override
  public List<Program> prepare(Path directory, List<Program> programs)
      throws IOException, LaunchException {
    return second.prepare(directory, first.prepare(directory, programs));
  }

  @Override
  public Optional<String> failure() {
    return first.failure().or(second::failure);
  }

  @Override
  public Optional<String> timeout() {
    return first.timeout().or(second::timeout);
  }

  @Override
  public List<Integer> releaseRanks() {
    return Stream.concat(first.releaseRanks().stream(), second.releaseRanks().stream()).toList();
  }

  @Override
  public void beforeCleanUp() throws IOException {
    first.beforeCleanUp();
    second.beforeCleanUp();
  }

  @Override
  public JobResult afterEnd(JobResult result) {
    return second.afterEnd(first.afterEnd(result));
  }

  @Override
  public void close() {
    first.close();
    second.close();
  }
}
