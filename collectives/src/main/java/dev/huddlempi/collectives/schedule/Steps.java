package dev.huddlempi.collectives.schedule;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import java.util.function.LongFunction;

/**
 * The operations that an algorithm on messages is written in. A blocking call performs each step at
 * once. A nonblocking or persistent call records the steps and executes them later, so an algorithm
 * may read or write data only inside a step. The caller adds a last {@link #awaitAll}.
 */
public interface Steps {
  /** The value of {@link #self} on an intercommunicator, where the peers are the remote group. */
  int NOT_A_PEER = -1;

  /** The number of peers. */
  int size();

  /** This rank's number among the peers. */
  int self();

  void send(Region data, int to);

  /** Starts a receive. A message larger than its buffer is an error. */
  void receive(Region room, int from);

  /** Starts a receive whose buffer is chosen once the size of the message is known. */
  void receive(LongFunction<Region> roomForSize, int from);

  /** Does local work, without waiting for the sends and receives before it. */
  void run(Runnable work);

  /** Waits for all receives started so far. */
  void awaitReceives();

  /** Waits for all sends and receives started so far. */
  void awaitAll();

  default void copy(Region from, Region to) {
    run(() -> Region.copy(from, 0, to, 0, from.bytes()));
  }

  /** The working memory that {@link #combine} needs for vectors of the given size. */
  default Fold fold(Reduction reduction, long bytes) {
    return reduction.newFold(bytes);
  }

  default void combine(Fold fold, Region left, Region right, Region result) {
    run(() -> fold.combine(left, right, result));
  }
}
