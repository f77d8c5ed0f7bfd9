package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.protocol.Waiter;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Performs the steps of one blocking call at once.
 *
 * <p>Short messages take the channel's direct path, which needs no request. So a short receive is
 * deferred until the algorithm waits for it. If the direct path cannot complete one, all deferred
 * receives are posted before the rank blocks, because a sender may be waiting for any of them.
 */
final class ImmediateSteps implements Steps, WaitCondition, Receive.Outcome<Boolean> {
  /** Longer messages seldom travel as one frame. */
  private static final int SHORT_BYTES = 8 * 1024;

  private final Team team;
  private final Channel channel;
  private final int sequence;
  private final long signature;

  /** The messages that did not take the direct path; null while there are none. */
  private @Nullable Transfers transfers;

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

  ImmediateSteps(Team team, int sequence, long signature) {
    this.team = team;
    this.sequence = sequence;
    this.signature = signature;
    channel = team.channel();
  }

  void perform(Collective collective) {
    try {
      collective.onMessages(this);
      await(true);
    } catch (RuntimeException | Error failure) {
      transfers().abandon();
      throw failure;
    }
  }

  private Transfers transfers() {
    if (transfers == null) {
      transfers = new Transfers(channel, sequence, signature);
    }
    return transfers;
  }

  @Override
  public int size() {
    return channel.size();
  }

  @Override
  public int self() {
    return team.self();
  }

  @Override
  public void send(Region data, int to) {
    if (!channel.trySend(data, to, sequence, signature)) {
      transfers().send(data, to);
    }
  }

  @Override
  public void receive(Region room, int from) {
    if (room.bytes() > SHORT_BYTES) {
      postAll();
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
    postAll();
    transfers().receive(roomForSize, from);
  }

  private void postAll() {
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
  public Fold fold(Reduction reduction, long bytes) {
    return team.folds().of(reduction, bytes);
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

  /** Checks a message that took the direct path. */
  @Override
  public Boolean of(int source, int tag, long messageBytes, long stamp) {
    if (stamp != signature) {
      Transfers.checkSignature(signature, source, stamp);
    }
    return true;
  }

  private void awaitTransfers(boolean sendsToo) {
    postAll();
    for (Operation next = transfers().unfinished(sendsToo);
        next != null;
        next = transfers().unfinished(sendsToo)) {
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
  public void explain(List<WaitDependency> needs) {
    transfers().explain(needs);
  }
}
