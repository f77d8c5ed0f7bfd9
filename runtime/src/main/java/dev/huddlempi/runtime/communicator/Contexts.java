package dev.huddlempi.runtime.communicator;

import dev.huddlempi.runtime.error.ErrorKind;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Makes context ids, which keep the messages of different communicators apart. An id holds its
 * maker's identity and a counter, so it needs no agreement and is never reused.
 */
public final class Contexts {
  /** A communicator has four ids in a row: the first for point-to-point, and then these. */
  static final int COLLECTIVES = 1;

  static final int BOTH_GROUPS = 2;
  private static final int COLLECTIVE_CHECKS = 3;

  private static final int PER_COMMUNICATOR = 4;
  public static final long WORLD = 0;
  public static final long SELF = PER_COMMUNICATOR;
  public static final long FINALIZE = 2 * PER_COMMUNICATOR;

  private final int processId;
  private final AtomicLong made = new AtomicLong();

  /** The ids of the communicators that serve this rank's open windows and files. */
  private final Set<Long> internal = ConcurrentHashMap.newKeySet();

  /** What a context without a communicator is for. */
  public enum Purpose {
    AMONG,
    CREATE_FROM_GROUP,
    PARTITIONS,
    DISCONNECT
  }

  Contexts(int processId) {
    this.processId = processId;
  }

  public long next() {
    long counter = made.getAndAdd(PER_COMMUNICATOR);
    if (counter >>> Integer.SIZE != 0) {
      throw ErrorKind.OTHER.error(
          "passes the limit of "
              + (1L << Integer.SIZE) / PER_COMMUNICATOR
              + " communicators made by one rank.");
    }
    return (long) processId << Integer.SIZE | counter;
  }

  void markInternal(long context) {
    internal.add(context);
  }

  void forgetInternal(long context) {
    internal.remove(context);
  }

  /** Whether the messages in a context come from the program's own sends and collectives. */
  public boolean isProgramContext(long context) {
    return context >= 0
        && context != FINALIZE
        && !internal.contains(context - context % PER_COMMUNICATOR);
  }

  /** An id that ranks derive from values which they all know. Unlike other ids, it is negative. */
  static long derive(long parent, Purpose purpose, int number, int... facts) {
    long hash = mix(mix(mix(parent) + purpose.ordinal()) + number);
    for (int fact : facts) {
      hash = mix(hash + fact);
    }
    return hash | Long.MIN_VALUE;
  }

  /** Whether a context is that of a communicator's collectives. */
  public static boolean isCollective(long context) {
    return context > 0 && context % PER_COMMUNICATOR != 0;
  }

  public static boolean isPointToPoint(long context) {
    return context >= 0 && !isCollective(context);
  }

  /** The context in which {@code --check} compares the collective calls of another. */
  static long ofCollectiveCheck(long context) {
    return context < 0 ? context ^ 1 : context | COLLECTIVE_CHECKS;
  }

  private static long mix(long seed) {
    return new SplittableRandom(seed).nextLong();
  }
}
