package dev.huddlempi.launcher.spawn;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.protocol.ObjectFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A name under which a port is published: a file in the publishing job's directory. Every job of
 * the user sees it, but prefers a name that a job of its own launcher has published. So two runs of
 * one program do not connect to each other.
 */
public final class ServiceName {
  private final String fileName;
  private final Path ownJob;

  public ServiceName(String service, Path ownJob) {
    this.ownJob = ownJob;
    fileName = "name-" + UUID.nameUUIDFromBytes(service.getBytes(StandardCharsets.UTF_8));
  }

  public void publish(String port) throws IOException, LaunchException {
    if (!ofOwnLauncher(OtherJobs.withFile(fileName, ownJob)).isEmpty()) {
      throw new LaunchException("it is already published. Unpublish it first");
    }
    ObjectFiles.write(ownJob.resolve(fileName), port);
  }

  /** Returns whether this job had published it for this port. */
  public boolean unpublish(String port) {
    return portIn(ownJob).equals(Optional.of(port)) && ownJob.resolve(fileName).toFile().delete();
  }

  public Optional<String> lookUp() throws LaunchException {
    List<Path> all = OtherJobs.withFile(fileName, ownJob);
    List<Path> own = ofOwnLauncher(all);
    List<Path> jobs = own.isEmpty() ? all : own;
    if (jobs.size() > 1) {
      throw new LaunchException(jobs.size() + " jobs have published it: " + jobs);
    }
    return jobs.stream().findFirst().flatMap(this::portIn);
  }

  private List<Path> ofOwnLauncher(List<Path> jobs) {
    return jobs.stream().filter(job -> OtherJobs.shareLauncher(job, ownJob)).toList();
  }

  private Optional<String> portIn(Path job) {
    try {
      return Optional.of(ObjectFiles.read(job.resolve(fileName), String.class));
    } catch (IOException unpublished) {
      return Optional.empty();
    }
  }
}
