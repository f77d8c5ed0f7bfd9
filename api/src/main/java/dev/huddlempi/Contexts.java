package dev.huddlempi;

import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Makes context ids, which keep the messages of different communicators apart. An id holds its
 * maker's identity and a counter, so it needs no agreement and is never reused.
 */
final class Contexts {
  /** A communicator's own id is for point-to-point; these follow it. */
  static final int COLLECTIVES = 1;

  static final int BOTH_GROUPS = 2;
  private static final int ROLL_CALLS = 3;

  private static final int PER_COMMUNICATOR = 4;
  static final long WORLD = 0;
  static final long SELF = PER_COMMUNICATOR;
  static final long FAREWELL = 2 * PER_COMMUNICATOR;

  private final int processId;
  private final AtomicLong made = new AtomicLong();

  /** The ids of the communicators that serve this rank's open windows and files. */
  private final Set<Long> internal = ConcurrentHashMap.newKeySet();

  /** What a context without a communicator is for. */
  enum Purpose {
    AMONG,
    CREATE_FROM_GROUP,
    PARTITIONS,
    DISCONNECT
  }

  Contexts(int processId) {
    this.processId = processId;
  }

  int processId() {
    return processId;
  }

  long next() {
    long counter = made.getAndAdd(PER_COMMUNICATOR);
    if (counter >>> Integer.SIZE != 0) {
      throw new MpiException(
          ErrorClass.OTHER,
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
  boolean isProgramContext(long context) {
    return context >= 0
        && context != FAREWELL
        && !internal.contains(context - context % PER_COMMUNICATOR);
  }

  /** An id that all who know the same facts arrive at. It is negative, unlike those made above. */
  static long derive(long parent, Purpose purpose, int number, int... facts) {
    long hash = mix(mix(mix(parent) + purpose.ordinal()) + number);
    for (int fact : facts) {
      hash = mix(hash + fact);
    }
    return hash | Long.MIN_VALUE;
  }

  /** Whether a context is that of a communicator's collectives. */
  static boolean isCollective(long context) {
    return context > 0 && context % PER_COMMUNICATOR != 0;
  }

  static boolean isPointToPoint(long context) {
    return context >= 0 && !isCollective(context);
  }

  /** Where {@code --check} compares the calls of the collectives in a context. */
  static long ofRollCall(long context) {
    return context < 0 ? context ^ 1 : context | ROLL_CALLS;
  }

  private static long mix(long seed) {
    return new SplittableRandom(seed).nextLong();
  }
}
