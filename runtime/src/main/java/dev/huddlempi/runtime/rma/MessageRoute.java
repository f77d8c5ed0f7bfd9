package dev.huddlempi.runtime.rma;

import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.CompositeOperation;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The route to memory that only its owner can reach: requests to its {@link WindowServer}. */
final class MessageRoute implements Route {
  /** Limits what the owner holds for one request. It is a multiple of every element's size. */
  private static final int PIECE_BYTES = 48 * 2048;

  /** Each run of a scattered piece adds to the request. */
  private static final int SCATTERED_PIECE_BYTES = 48 * 128;

  /** The most memory that all origins together may make an owner hold. */
  private static final long OWNER_BYTES = 8L << 20;

  /** The most unacknowledged bytes of one origin. More would add no bandwidth. */
  private static final long MOST_CREDIT_BYTES = 2L << 20;

  /** About what the records of a request and its reply take on the heap. */
  private static final int REQUEST_OVERHEAD_BYTES = 512;

  private final CommunicatorState comm;
  private final Channel channel;
  private final int target;
  private final long acknowledgedEvery;
  private long started;
  private volatile long settled;

  /** Replies to gets can overtake each other, so a flush waits for their count to reach 0. */
  private int unfinished;

  /** The bytes that may still be put under way. A request takes its cost; a reply returns it. */
  private long credit;

  /** The cost of the requests that no reply has been asked for yet. */
  private long unacknowledged;

  MessageRoute(CommunicatorState comm, int target) {
    this.comm = comm;
    this.target = target;
    channel = comm.channel;
    credit = Math.min(MOST_CREDIT_BYTES, OWNER_BYTES / channel.size());
    acknowledgedEvery = credit / 4;
  }

  @Override
  public Operation perform(
      int operation,
      long offset,
      @Nullable Layout layout,
      long bytes,
      Region operand,
      Region result) {
    Layout whole = (layout == null ? Layout.run(bytes) : layout).shifted(offset);
    long step = whole.isRun() ? PIECE_BYTES : SCATTERED_PIECE_BYTES;
    channel.endpoint().enter();
    try {
      unfinished++;
      CompositeOperation transfers = new CompositeOperation(channel.endpoint(), 1);
      for (long at = 0; at < bytes; at += step) {
        long piece = Math.min(step, bytes - at);
        Region part =
            operation == WindowOperation.COMPARE_AND_SWAP || operand.bytes() == 0
                ? operand
                : operand.slice(at, piece);
        Region request =
            Region.join(List.of(header(operation, result.bytes() > 0, whole, at, piece), part));
        if (credit <= 0) {
          // The owner serves whatever its program does, so this wait cannot deadlock.
          channel.endpoint().await(() -> credit > 0);
        }
        transfers.expect(1);
        transfers.include(
            channel.startSend(request, target, WindowProtocol.REQUEST_TAG, 0, false, false));
        charge(transfers, request.bytes(), result.bytes() > 0 ? result.slice(at, piece) : result);
      }
      started++;
      transfers.whenDone(() -> unfinished--);
      transfers.include(Send.SENT);
      return transfers;
    } finally {
      channel.endpoint().leave();
    }
  }

  /** Takes credit for a request that has been sent, and includes its reply, if it has one. */
  private void charge(CompositeOperation transfers, long requestBytes, Region result) {
    long cost = requestBytes + result.bytes() + REQUEST_OVERHEAD_BYTES;
    credit -= cost;
    unacknowledged += cost;
    if (result.bytes() == 0 && unacknowledged < acknowledgedEvery) {
      return;
    }
    long refund = unacknowledged;
    unacknowledged = 0;
    if (result.bytes() > 0) {
      transfers.expect(1);
      transfers.include(
          channel.startReceive(result, target, WindowProtocol.REPLY_TAG), () -> credit += refund);
    } else {
      Receive reply = ask(WindowProtocol.ACKNOWLEDGE, Regions.EMPTY, WindowProtocol.REPLY_TAG);
      new CompositeOperation(channel.endpoint(), 1).include(reply, () -> credit += refund);
    }
  }

  private static Region header(
      int operation, boolean wantsResult, Layout whole, long position, long bytes) {
    LongStream.Builder words =
        LongStream.builder()
            .add(operation)
            .add(wantsResult ? 1 : 0)
            .add(whole.low())
            .add(whole.high())
            .add(0);
    whole.forEachRun(position, bytes, (offset, at, length) -> words.add(offset).add(length));
    long[] header = words.build().toArray();
    header[WindowProtocol.RUNS] = (header.length - WindowProtocol.HEADER_LONGS) / 2L;
    return Regions.of(header);
  }

  @Override
  public void flush() {
    if (started != settled) {
      settle(WindowProtocol.FLUSH);
    }
  }

  @Override
  public void lock(boolean exclusive) {
    Receive grant =
        ask(
            exclusive ? WindowProtocol.LOCK_EXCLUSIVE : WindowProtocol.LOCK_SHARED,
            Regions.EMPTY,
            WindowProtocol.GRANT_TAG);
    channel
        .endpoint()
        .await(
            new WaitCondition() {
              @Override
              public boolean isMet() {
                return grant.isMet();
              }

              @Override
              public void explain(List<WaitDependency> needs) {
                needs.add(new WaitDependency(AwaitedAction.UNLOCK, channel, target, 0, ""));
              }
            });
  }

  @Override
  public void unlock(boolean exclusive) {
    settle(WindowProtocol.UNLOCK);
  }

  private void settle(int operation) {
    long[] refused = new long[2];
    long covered = started;
    Receive reply = ask(operation, Regions.of(refused), WindowProtocol.REPLY_TAG);
    channel.endpoint().await(reply);
    channel.endpoint().await(() -> unfinished == 0);
    settled = covered;
    comm.throwIfCopyFailed();
    if (reply.messageBytes() > 0) {
      throw comm.error(
          ErrorKind.DISP,
          ("finds that rank %s refused an access to the addresses %s to %s, which do not lie within"
                  + " one buffer that it has attached.")
              .formatted(target, refused[0], refused[1] - 1));
    }
  }

  private Receive ask(int operation, Region room, int replyTag) {
    long[] request = new long[WindowProtocol.HEADER_LONGS];
    request[WindowProtocol.ACTION] = operation;
    // The lock keeps another thread's request from coming between this one and its reply.
    channel.endpoint().enter();
    try {
      channel.startSend(Regions.of(request), target, WindowProtocol.REQUEST_TAG, 0, false, false);
      return channel.startReceive(room, target, replyTag);
    } finally {
      channel.endpoint().leave();
    }
  }
}
