package dev.huddlempi.transport.protocol;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Under {@code --seed}, picks at random which sender a wildcard matches, among those whose message
 * has arrived.
 */
public final class RandomWildcards {
  private static final String SEED_PROPERTY = "huddle.seed";

  public static final boolean ON = Long.getLong(SEED_PROPERTY) != null;

  /** The n-th wildcard waits an n-th of this, so that a million of them lose under two seconds. */
  private static final long FIRST_PAUSE_NANOS = 100_000_000;

  /** A shorter sleep would take this long anyway. */
  private static final long SHORTEST_PAUSE_NANOS = 50_000;

  private static final AtomicLong PAUSES = new AtomicLong();
  private static final AtomicLong DRAWS = new AtomicLong();
  private static final long SEED = new SplittableRandom(Long.getLong(SEED_PROPERTY, 0)).nextLong();

  private RandomWildcards() {}

  /** Sleeps, so that the messages of slower senders can arrive and take part in the draw. */
  public static void pauseForSenders() {
    long pause = FIRST_PAUSE_NANOS / PAUSES.incrementAndGet();
    if (pause >= SHORTEST_PAUSE_NANOS) {
      LockSupport.parkNanos(pause);
    }
  }

  /** The source to match instead of the given one. Each sender's messages stay in order. */
  static int draw(
      MatchQueue<UnexpectedMessage> queue, MatchingContext channel, int source, int tag) {
    if (source != MatchingContext.ANY || queue.find(channel.context(), source, tag) == null) {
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
