package dev.huddlempi.transport;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Under {@code --seed}, draws which sender a wildcard matches, among those that have a message. */
public final class WildcardLottery {
  private static final String SEED_PROPERTY = "huddle.seed";

  public static final boolean ON = Long.getLong(SEED_PROPERTY) != null;

  /** The n-th wildcard waits an n-th of this, so that a million of them lose under two seconds. */
  private static final long FIRST_PAUSE_NANOS = 100_000_000;

  /** A shorter sleep would take this long anyway. */
  private static final long SHORTEST_PAUSE_NANOS = 50_000;

  private static final AtomicLong PAUSES = new AtomicLong();
  private static final AtomicLong DRAWS = new AtomicLong();
  private static final long SEED = new SplittableRandom(Long.getLong(SEED_PROPERTY, 0)).nextLong();

  private WildcardLottery() {}

  /** Gives slower senders time to enter; with {@code afterFirst}, once one message is there. */
  public static void gather(Channel channel, int tag, boolean afterFirst) {
    if (afterFirst) {
      channel.look(Channel.ANY, tag, true, false);
    }
    long pause = FIRST_PAUSE_NANOS / PAUSES.incrementAndGet();
    if (pause >= SHORTEST_PAUSE_NANOS) {
      LockSupport.parkNanos(pause);
    }
    channel.endpoint().test(Goal.NEVER);
  }

  /** The source to match instead of the given one. Each sender's messages stay in order. */
  static int draw(MatchQueue<Arrival> queue, Channel channel, int source, int tag) {
    if (source != Channel.ANY || queue.find(channel.context(), source, tag) == null) {
      return source;
    }
    int[] senders =
        IntStream.range(0, channel.size())
            .filter(sender -> queue.find(channel.context(), sender, tag) != null)
            .toArray();
    return senders.length < 2
        ? source
        : senders[new SplittableRandom(SEED + DRAWS.getAndIncrement()).nextInt(senders.length)];
  }
}
