package dev.huddlempi.runtime.dynamic;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.protocol.ObjectFiles;
import dev.huddlempi.launcher.spawn.OtherJobs;
import dev.huddlempi.launcher.spawn.PortFile;
import dev.huddlempi.runtime.error.ErrorKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * The ports that this rank has opened, and the names that it has published. A name is a file in the
 * publishing job's directory. Every job of the user sees it, but prefers a name that a job of its
 * own launcher has published. So two runs of one program do not connect to each other.
 */
public final class PortRegistry {
  private final Path job;
  private final int rank;
  private final Map<String, PortFile> opened = new HashMap<>();
  private final Map<String, String> published = new HashMap<>();

  PortRegistry(Path job, int rank) {
    this.job = job;
    this.rank = rank;
  }

  public synchronized String openPort() {
    try {
      PortFile file = PortFile.open(job, rank);
      opened.put(file.name(), file);
      return file.name();
    } catch (IOException failure) {
      throw ErrorKind.PORT.error("cannot make the port's file: " + failure, failure);
    }
  }

  public synchronized void closePort(String port) {
    PortFile file = opened.remove(port);
    if (file == null) {
      throw ErrorKind.PORT.error(
          "was given \"" + port + "\", which is not a port that this rank has open.");
    }
    file.close();
  }

  public synchronized void publish(String service, String port) {
    try {
      if (!ofOwnLauncher(OtherJobs.withFile(fileOf(service), job)).isEmpty()) {
        throw new LaunchException("it is already published. Unpublish it first");
      }
      ObjectFiles.write(job.resolve(fileOf(service)), port);
      published.put(service, port);
    } catch (LaunchException | IOException failure) {
      throw ErrorKind.SERVICE.error(
          "cannot publish \"" + service + "\": " + failure.getMessage() + ".");
    }
  }

  public synchronized void unpublish(String service, String port) {
    if (!withdraw(service, port)) {
      throw ErrorKind.SERVICE.error(
          "was given \"%s\", which this job has not published for the port \"%s\"."
              .formatted(service, port));
    }
    published.remove(service);
  }

  /** Returns whether this job had published the service for this port. */
  private boolean withdraw(String service, String port) {
    return portIn(job, service).equals(Optional.of(port))
        && job.resolve(fileOf(service)).toFile().delete();
  }

  public Optional<String> lookup(String service) {
    List<Path> all = OtherJobs.withFile(fileOf(service), job);
    List<Path> own = ofOwnLauncher(all);
    List<Path> jobs = own.isEmpty() ? all : own;
    if (jobs.size() > 1) {
      throw ErrorKind.NAME.error(
          "cannot choose a port for \"%s\": %s jobs have published it: %s."
              .formatted(service, jobs.size(), jobs));
    }
    return jobs.stream().findFirst().flatMap(publisher -> portIn(publisher, service));
  }

  private static String fileOf(String service) {
    return "name-" + UUID.nameUUIDFromBytes(service.getBytes(StandardCharsets.UTF_8));
  }

  private List<Path> ofOwnLauncher(List<Path> jobs) {
    return jobs.stream().filter(other -> OtherJobs.shareLauncher(other, job)).toList();
  }

  private static Optional<String> portIn(Path publisher, String service) {
    try {
      return Optional.of(ObjectFiles.read(publisher.resolve(fileOf(service)), String.class));
    } catch (IOException unpublished) {
      return Optional.empty();
    }
  }

  public synchronized void clear() {
    published.forEach(this::withdraw);
    published.clear();
    opened.values().forEach(PortFile::close);
    opened.clear();
  }
}
