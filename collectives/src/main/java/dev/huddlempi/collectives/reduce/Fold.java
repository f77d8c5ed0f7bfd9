package dev.huddlempi.collectives.reduce;

import dev.huddlempi.transport.memory.Region;

/** The running result of a reduction over one piece of a vector. For one thread at a time. */
public abstract class Fold {
  /** The size in bytes of the largest piece that this fold can hold. */
  public abstract long capacity();

  /** Starts with the leftmost operand. */
  public abstract void begin(Region operand, long position, long bytes);

  /** Combines the result so far, on the left, with the next operand. */
  public abstract void add(Region operand, long position, long bytes);

  public abstract void store(Region target, long position, long bytes);

  /** Combines two whole vectors, piece by piece. The result may overwrite either. */
  public final void combine(Region left, Region right, Region result) {
    for (long at = 0; at < result.bytes(); at += capacity()) {
      long bytes = Math.min(capacity(), result.bytes() - at);
      begin(left, at, bytes);
      add(right, at, bytes);
      store(result, at, bytes);
    }
  }
}
