package dev.huddlempi;

import java.util.Optional;

/**
 * Where {@link Comm#accept} and {@link Comm#connect} meet. Any job of this user on this host can
 * use a port, given its name. Finalize closes a rank's ports and withdraws what it has published.
 */
public record Port(String name) implements AutoCloseable {
  public static Port open() {
    return registry().openPort();
  }

  /** The port that a running job has published for a service. */
  public static Optional<Port> lookup(String service) {
    return registry().lookup(service);
  }

  public void publish(String service) {
    registry().publish(service, this);
  }

  public void unpublish(String service) {
    registry().unpublish(service, this);
  }

  /** For the rank that opened the port. Communicators made through it go on working. */
  @Override
  public void close() {
    registry().closePort(this);
  }

  private static PortRegistry registry() {
    return Session.running().connections().ports();
  }
}
