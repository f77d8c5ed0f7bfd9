package dev.huddlempi.runtime.dynamic;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.spawn.PortFile;
import dev.huddlempi.launcher.spawn.ServiceName;
import dev.huddlempi.runtime.error.ErrorKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The ports that this rank has opened, and the names that it has published. */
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
      new ServiceName(service, job).publish(port);
      published.put(service, port);
    } catch (LaunchException | IOException failure) {
      throw ErrorKind.SERVICE.error(
          "cannot publish \"" + service + "\": " + failure.getMessage() + ".");
    }
  }

  public synchronized void unpublish(String service, String port) {
    if (!new ServiceName(service, job).unpublish(port)) {
      throw ErrorKind.SERVICE.error(
          "was given \"%s\", which this job has not published for the port \"%s\"."
              .formatted(service, port));
    }
    published.remove(service);
  }

  public Optional<String> lookup(String service) {
    try {
      return new ServiceName(service, job).lookUp();
    } catch (LaunchException ambiguous) {
      throw ErrorKind.NAME.error(
          "cannot choose a port for \"" + service + "\": " + ambiguous.getMessage() + ".");
    }
  }

  public synchronized void clear() {
    published.forEach((service, port) -> new ServiceName(service, job).unpublish(port));
    published.clear();
    opened.values().forEach(PortFile::close);
    opened.clear();
  }
}
