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

  /**
   * With more ranks than cores, the code that only routes messages stays in the first tier.
   * Optimising it takes each rank over 100 ms, during which every yield gives a time slice to a
   * compiler; and there a message costs a switch of cores anyway.
   */
  private static final List<String> UNOPTIMISED_WHEN_CROWDED =
      List.of(
          TRANSPORT + "*::*",
          "dev.huddlempi.collectives.*::*",
          "dev.huddlempi.Messenger::*",
          "dev.huddlempi.PointToPoint::*",
          "dev.huddlempi.Communicator::*",
          "dev.huddlempi.Status*::*",
          "dev.huddlempi.DialectBridge::*",
          "dev.huddlempi.RecentViews::*",
          "mpi.Comm::*",
          "mpi.Buffers::*",
          "org.agrona.UnsafeApi::*",
          "org.agrona.concurrent.ringbuffer.OneToOneRingBuffer::*");

  /** Loops over data. A later hint outranks an earlier one. */
  private static final List<String> ALWAYS_OPTIMISED =
      List.of(
          TRANSPORT + "memory.RawCopy::copyRuns",
          TRANSPORT + "memory.RepeatLayout::*",
          TRANSPORT + "memory.SequenceLayout::*",
          "dev.huddlempi.collectives.reduce.*::*");

  private static final int USUAL_NODE_LIMIT = 80_000;

  private CompilerHints() {}

  static List<String> options(boolean ranksOutnumberCores) {
    List<String> options = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
    addAll(options, "dontinline", NOT_INLINED, "");
    if (ranksOutnumberCores) {
      // The optimiser gives up at once on such a limit. A directives file could say so outright,
      // but prints a line.
      addAll(options, "MaxNodeLimit", UNOPTIMISED_WHEN_CROWDED, ",1");
      addAll(options, "MaxNodeLimit", ALWAYS_OPTIMISED, "," + USUAL_NODE_LIMIT);
    }
    return options;
  }

  private static void addAll(
      List<String> options, String command, List<String> methods, String value) {
    for (String method : methods) {
      options.add("-XX:CompileCommand=" + command + "," + method + value);
    }
  }
}
