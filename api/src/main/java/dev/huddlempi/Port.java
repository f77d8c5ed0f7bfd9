package dev.huddlempi;

import dev.huddlempi.runtime.bootstrap.RankRuntime;
import dev.huddlempi.runtime.dynamic.PortRegistry;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where {@link Comm#accept} and {@link Comm#connect} meet. Any job of this user on this host can
 * use a port, given its name. Finalize closes a rank's ports and withdraws what it has published.
 */
public record Port(String name) implements AutoCloseable {
  public static Port open() {
    return new Port(registry().openPort());
  }

  /** The port that a running job has published for a service. */
  public static Optional<Port> lookup(String service) {
    return registry().lookup(service).map(Port::new);
  }

  public void publish(String service) {
    registry().publish(service, name);
  }

  public void unpublish(String service) {
    registry().unpublish(service, name);
  }

  /** For the rank that opened the port. Communicators made through it go on working. */
  @Override
  public void close() {
    registry().closePort(name);
  }

  static String nameOf(@Nullable Port port) {
    if (port == null) {
      throw ErrorKind.PORT.error("needs a port at the root, but was given null.");
    }
    return port.name;
  }

  private static PortRegistry registry() {
    return RankRuntime.running().connections().ports();
  }
}
