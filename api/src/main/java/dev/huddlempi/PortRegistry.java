package dev.huddlempi;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.spawn.PortFile;
import dev.huddlempi.launcher.spawn.ServiceName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The ports that this rank has opened, and the names that it has published. */
final class PortRegistry {
  private final Path job;
  private final int rank;
  private final Map<String, PortFile> opened = new HashMap<>();
  private final Map<String, Port> published = new HashMap<>();

  PortRegistry(Path job, int rank) {
    this.job = job;
    this.rank = rank;
  }

  synchronized Port openPort() {
    try {
      PortFile file = PortFile.open(job, rank);
      opened.put(file.name(), file);
      return new Port(file.name());
    } catch (IOException failure) {
      throw new MpiException(ErrorClass.PORT, "cannot make the port's file: " + failure, failure);
    }
  }

  synchronized void closePort(Port port) {
    PortFile file = opened.remove(port.name());
    if (file == null) {
      throw new MpiException(
          ErrorClass.PORT,
          "was given \"" + port.name() + "\", which is not a port that this rank has open.");
    }
    file.close();
  }

  synchronized void publish(String service, Port port) {
    try {
      new ServiceName(service, job).publish(port.name());
      published.put(service, port);
    } catch (LaunchException | IOException failure) {
      throw new MpiException(
          ErrorClass.SERVICE, "cannot publish \"" + service + "\": " + failure.getMessage() + ".");
    }
  }

  synchronized void unpublish(String service, Port port) {
    if (!new ServiceName(service, job).unpublish(port.name())) {
      throw new MpiException(
          ErrorClass.SERVICE,
          "was given \""
              + service
              + "\", which this job has not published for the port \""
              + port.name()
              + "\".");
    }
    published.remove(service);
  }

  Optional<Port> lookup(String service) {
    try {
      return new ServiceName(service, job).lookUp().map(Port::new);
    } catch (LaunchException ambiguous) {
      throw new MpiException(
          ErrorClass.NAME,
          "cannot choose a port for \"" + service + "\": " + ambiguous.getMessage() + ".");
    }
  }

  synchronized void clear() {
    published.forEach((service, port) -> new ServiceName(service, job).unpublish(port.name()));
    published.clear();
    opened.values().forEach(PortFile::close);
    opened.clear();
  }
}
