package dev.huddlempi.launcher;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the JIT from copying Huddle's larger methods into each of their callers. Every rank
 * compiles for itself, so with more ranks than cores those copies cost a job seconds; the calls
 * that take their place cost a message a few nanoseconds.
 */
public final class CompilerHints {
  private static final String TRANSPORT = "dev.huddlempi.transport.";

  /** A name that ends in a star is a prefix. */
  public static final List<String> NOT_INLINED =
      List.of(
          TRANSPORT + "Channel::send",
          TRANSPORT + "Channel::start*",
          TRANSPORT + "Channel::post*",
          TRANSPORT + "Channel::receive*",
          TRANSPORT + "Channel::exchange",
          TRANSPORT + "Engine::progress",
          TRANSPORT + "Engine::read",
          TRANSPORT + "Outbound::trySend",
          TRANSPORT + "Outbound::flush",
          TRANSPORT + "Outbound::sendControl",
          TRANSPORT + "Ownership::contend",
          TRANSPORT + "Waiter::await",
          TRANSPORT + "Waiter::glance",
          TRANSPORT + "Waiter::rest",
          TRANSPORT + "Waiter::handOver",
          TRANSPORT + "Waiter::yieldCore",
          TRANSPORT + "shm.Bell::ring",
          TRANSPORT + "shm.RingLink::send",
          TRANSPORT + "shm.RingLink::peek",
          TRANSPORT + "shm.RingLink::consume",
          "dev.huddlempi.collectives.Board::meet",
          "dev.huddlempi.DialectBridge::view",
          "dev.huddlempi.DialectBridge::newView",
          "dev.huddlempi.Messenger::send",
          "dev.huddlempi.Messenger::receive",
          "dev.huddlempi.Messenger::exchange");

  private CompilerHints() {}

  static List<String> options() {
    List<String> options = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
    for (String method : NOT_INLINED) {
      options.add("-XX:CompileCommand=dontinline," + method);
    }
    return options;
  }
}
