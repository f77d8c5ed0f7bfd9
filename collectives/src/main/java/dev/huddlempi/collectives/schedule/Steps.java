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
public abstract class Steps {
  /** The value of {@link #self} on an intercommunicator, where the peers are the remote group. */
  public static final int NOT_A_PEER = -1;

  private final int size;
  private final int self;

  protected Steps(int size, int self) {
    this.size = size;
    this.self = self;
  }

  /** The number of peers. */
  public final int size() {
    return size;
  }

  /** This rank's number among the peers. */
  public final int self() {
    return self;
  }

  public abstract void send(Region data, int to);

  /** Starts a receive. A message larger than its buffer is an error. */
  public abstract void receive(Region room, int from);

  /** Starts a receive whose buffer is chosen once the size of the message is known. */
  public abstract void receive(LongFunction<Region> roomForSize, int from);

  /** Does local work, without waiting for the sends and receives before it. */
  public abstract void run(Runnable work);

  /** Waits for all receives started so far. */
  public abstract void awaitReceives();

  /** Waits for all sends and receives started so far. */
  public abstract void awaitAll();

  public void copy(Region from, Region to) {
    run(new Copy(from, to));
  }

  /** The working memory that {@link #combine} needs for vectors of the given size. */
  public Fold foldFor(Reduction reduction, long bytes) {
    return reduction.newFold(bytes);
  }

  public void combine(Fold fold, Region left, Region right, Region result) {
    run(new Combine(fold, left, right, result));
  }

  // These two are no lambdas, because C1 code creates those through a call into the JVM.
  private record Copy(Region from, Region to) implements Runnable {
    @Override
    public void run() {
      Region.copy(from, 0, to, 0, from.bytes());
    }
  }

  private record Combine(Fold fold, Region left, Region right, Region result) implements Runnable {
    @Override
    public void run() {
      fold.combine(left, right, result);
    }
  }
}
