package dev.huddlempi.collectives.schedule;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.FoldCache;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.protocol.Waiter;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Performs the steps of one blocking call at once.
 *
 * <p>Short messages take the channel's fast path, which needs no request. So a short receive is
 * deferred until the algorithm waits for it. If the fast path cannot complete one, all deferred
 * receives are posted before the rank blocks, because a sender may be waiting for any of them.
 */
public final class BlockingSteps extends Steps implements WaitCondition, Receive.Outcome<Boolean> {
  /** Longer messages seldom fit one frame, which the fast path requires. */
  private static final int SHORT_BYTES = 8 * 1024;

  private final Channel channel;
  private final FoldCache folds;
  private final int sequence;
  private final long signature;

  /** The messages that did not take the fast path; null while there are none. */
  private @Nullable PendingTransfers transfers;

  private @Nullable Deferred first;
  private @Nullable Deferred last;
  private WaitCondition awaited = WaitCondition.NEVER;

  /** A receive that is not posted yet, as a node of a linked list. */
  private static final class Deferred {
    final Region room;
    final int from;
    @Nullable Deferred next;

    Deferred(Region room, int from) {
      this.room = room;
      this.from = from;
    }
  }

  public BlockingSteps(Channel channel, int self, FoldCache folds, int sequence, long signature) {
    super(channel.size(), self);
    this.channel = channel;
    this.folds = folds;
    this.sequence = sequence;
    this.signature = signature;
  }

  /** Cancels the posted receives. The caller must do so if the algorithm throws. */
  public void cancel() {
    transfers().cancel();
  }

  private PendingTransfers transfers() {
    if (transfers == null) {
      transfers = new PendingTransfers(channel, sequence, signature);
    }
    return transfers;
  }

  @Override
  public void send(Region data, int to) {
    if (Tracing.ON) {
      Tracing.tracer().sentInCollective(channel, to, data.bytes());
    }
    if (!channel.trySend(data, to, sequence, signature)) {
      transfers().send(data, to);
    }
  }

  @Override
  public void receive(Region room, int from) {
    if (room.bytes() > SHORT_BYTES) {
      postDeferred();
      transfers().receive(room, from);
      return;
    }
    Deferred receive = new Deferred(room, from);
    if (first == null || last == null) {
      first = receive;
    } else {
      last.next = receive;
    }
    last = receive;
  }

  @Override
  public void receive(LongFunction<Region> roomForSize, int from) {
    postDeferred();
    transfers().receive(roomForSize, from);
  }

  private void postDeferred() {
    for (; first != null; first = first.next) {
      transfers().receive(first.room, first.from);
    }
  }

  @Override
  public void run(Runnable work) {
    work.run();
  }

  @Override
  public void copy(Region from, Region to) {
    Region.copy(from, 0, to, 0, from.bytes());
  }

  @Override
  public Fold foldFor(Reduction reduction, long bytes) {
    return folds.of(reduction, bytes);
  }

  @Override
  public void combine(Fold fold, Region left, Region right, Region result) {
    fold.combine(left, right, result);
  }

  @Override
  public void awaitReceives() {
    await(false);
  }

  @Override
  public void awaitAll() {
    await(true);
  }

  private void await(boolean sendsToo) {
    while (first != null
        && channel.tryReceive(first.room, first.from, sequence, true, this) != null) {
      first = first.next;
    }
    if (first != null || transfers != null) {
      awaitTransfers(sendsToo);
    }
  }

  /** Called by the channel for a message on the fast path, to check its signature. */
  @Override
  public Boolean of(int source, int tag, long messageBytes, long stamp) {
    if (stamp != signature) {
      PendingTransfers.checkSignature(signature, source, stamp);
    }
    return true;
  }

  private void awaitTransfers(boolean sendsToo) {
    postDeferred();
    for (Operation next = transfers().nextIncomplete(sendsToo);
        next != null;
        next = transfers().nextIncomplete(sendsToo)) {
      awaited = next;
      channel.endpoint().await(this);
    }
  }

  @Override
  public boolean isMet() {
    return awaited.isMet();
  }

  @Override
  public boolean registerWaiter(Waiter waiter) {
    return awaited.registerWaiter(waiter);
  }

  @Override
  public void explain(List<WaitDependency> dependencies) {
    transfers().explain(dependencies);
  }
}
