package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import org.agrona.BufferUtil;
import org.agrona.UnsafeApi;
import org.agrona.collections.Int2ObjectHashMap;

/**
 * Has one rank sleep on its pipe for a moment, and another wake it. A host tends to put a virtual
 * core beside the one that wakes it, so this moves a core several times as often as a timer does.
 * The waker makes the offer, so that it is sure to be there.
 */
final class Naps {
  /**
   * Guest and host both poll before they give up an idle core, and a shorter nap would not idle.
   */
  static final long NANOS = 500_000;

  /** The word is otherwise the napper's rank plus 1. */
  private static final int NONE = 0;

  private static final int OFFERED = -1;

  private final JobSegment segment;
  private final int rank;
  private final long wordAddress;
  private final Int2ObjectHashMap<Fifo> pipes = new Int2ObjectHashMap<>();
  private long acceptedAt;

  Naps(JobSegment segment, int rank) {
    this.segment = segment;
    this.rank = rank;
    wordAddress = BufferUtil.address(segment.memory()) + SegmentDescriptor.NAPPER_OFFSET;
  }

  /** Lets any rank that waits meanwhile take a nap, and wakes it. */
  void offer() {
    if (!UnsafeApi.compareAndSetInt(null, wordAddress, NONE, OFFERED)) {
      return;
    }
    spinWhile(OFFERED);
    if (!UnsafeApi.compareAndSetInt(null, wordAddress, OFFERED, NONE)) {
      int word = UnsafeApi.getIntVolatile(null, wordAddress);
      Fifo pipe = pipes.computeIfAbsent(word - 1, napper -> new Fifo(segment.dozePipe(napper)));
      spinWhile(word);
      UnsafeApi.putIntVolatile(null, wordAddress, NONE);
      pipe.ring();
    }
  }

  private void spinWhile(int word) {
    long began = System.nanoTime();
    while (UnsafeApi.getIntVolatile(null, wordAddress) == word
        && System.nanoTime() - began < NANOS) {
      Thread.onSpinWait();
    }
  }

  /** If this returns true, the rank's pipe will be rung once the nap {@link #lasts} no more. */
  boolean accept() {
    acceptedAt = System.nanoTime();
    return UnsafeApi.getIntVolatile(null, wordAddress) == OFFERED
        && UnsafeApi.compareAndSetInt(null, wordAddress, OFFERED, rank + 1);
  }

  /** An old ring may lie in the pipe; and if the waker has been stopped, the helper rings. */
  boolean lasts() {
    return isNapper() && System.nanoTime() - acceptedAt < 2 * NANOS;
  }

  /** Any thread may ask. */
  boolean isNapper() {
    return UnsafeApi.getIntVolatile(null, wordAddress) == rank + 1;
  }
}
