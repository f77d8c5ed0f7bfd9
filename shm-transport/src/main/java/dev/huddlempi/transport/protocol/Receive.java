package dev.huddlempi.transport.protocol;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.segment.AwaitedAction;
import dev.huddlempi.transport.spi.FrameReader;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A receive, and once it is complete, its outcome. Its buffer is called its room, and keeps what
 * fits of a longer message. To fill a receive is to copy a part of the payload there.
 */
public final class Receive extends Operation implements PayloadSink {
  /** Builds a caller's own kind of status, so that a receive allocates nothing else. */
  public interface Outcome<S> {
    S of(int source, int tag, long messageBytes, long stamp);
  }

  final MatchQueue.Entry<Receive> entry = new MatchQueue.Entry<>(this);
  private @Nullable MatchingContext channel;
  private final ProtocolState state;
  private Region room = Regions.EMPTY;
  private @Nullable LongFunction<Region> roomForSize;
  private int source;
  private int tag;
  private long stamp;
  private long messageBytes;
  private long received;
  private @Nullable TraceRecord traced;

  /** What only a traced receive needs. */
  private static final class TraceRecord {
    int number = Tracer.NOT_RECORDED;
    int messageId;

    /** In a replay, a receive that matched in the recorded run cannot be cancelled. */
    boolean matchedInRecord;
  }

  public Receive(ProtocolState state) {
    this.state = state;
  }

  public void prepare(Region into) {
    reopen();
    room = into;
  }

  public void prepare(LongFunction<Region> sized) {
    roomForSize = sized;
  }

  /** Matches the earliest unexpected message, or else joins the posted receives. */
  public void post(MatchingContext via, int from, int withTag) {
    channel = via;
    int recorded = via.isTraced() ? trace(via, from, withTag) : Tracer.NOT_RECORDED;
    if (recorded == Tracer.NO_MATCH) {
      // The recorded run cancelled this receive. No message has this context, so none can match it.
      entry.set(~via.context, from, withTag);
      state.posted.add(entry);
      return;
    }
    int wanted = recorded == Tracer.NOT_RECORDED ? from : recorded;
    entry.set(via.context, wanted, withTag);
    if (!(Scheduling.ON
        && via.isScheduled()
        && Scheduling.scheduler().holds(this, via, wanted, withTag))) {
      matchOrQueue(
          RandomWildcards.ON
              ? RandomWildcards.draw(state.unexpected, via, wanted, withTag)
              : wanted);
    }
  }

  /** The rest of {@link #post}. The source is the posted one, or one whose message has arrived. */
  public void matchOrQueue(int sender) {
    UnexpectedMessage message = state.unexpected.take(entry.context, sender, entry.tag);
    if (message == null) {
      state.posted.add(entry);
    } else {
      message.origin.deliver(message, this);
    }
  }

  /** Receives a message that a matched probe has taken out of the unexpected queue. */
  public void accept(MatchingContext via, UnexpectedMessage claimed) {
    channel = via;
    claimed.origin.deliver(claimed, this);
  }

  /** Tells the tracer of this receive, and returns its {@link Tracer#recordedSource}. */
  private int trace(MatchingContext via, int from, int withTag) {
    traced = new TraceRecord();
    traced.number = Tracing.tracer().receiveStarted(via, from, withTag);
    int recorded = Tracing.tracer().recordedSource();
    traced.matchedInRecord = recorded >= 0;
    return recorded;
  }

  private void traceMatch(int fromSource, int id) {
    if (traced == null) {
      // A probe has claimed its message.
      traced = new TraceRecord();
    } else {
      Tracing.tracer().matched(traced.number, fromSource);
    }
    traced.messageId = id;
  }

  void match(int fromSource, int withTag, long bytes, long withStamp, int id) {
    if (Tracing.ON && channel != null && channel.isTraced()) {
      traceMatch(fromSource, id);
    }
    if (Scheduling.ON) {
      Scheduling.scheduler().matched(this, fromSource, id);
    }
    source = fromSource;
    tag = withTag;
    messageBytes = bytes;
    stamp = withStamp;
    received = 0;
    if (roomForSize != null) {
      room = roomForSize.apply(bytes);
    }
  }

  @Override
  public boolean fill(long address, int bytes) {
    long kept = Math.min(bytes, room.bytes() - received);
    if (kept > 0) {
      room.copyFrom(received, address, kept);
    }
    return advance(bytes);
  }

  boolean fillZeroCopy(FrameReader reader, int bytes) {
    reader.receiveZeroCopy(room, received);
    return advance(bytes);
  }

  /** Takes over the start of a message that arrived before this receive. */
  boolean fill(Region held, long bytes) {
    Region.copy(held, 0, room, 0, Math.min(bytes, room.bytes()));
    return advance(bytes);
  }

  private boolean advance(long bytes) {
    received += bytes;
    if (received < messageBytes) {
      return false;
    }
    complete(state);
    return true;
  }

  @Override
  public void cancel() {
    if (Scheduling.ON && Scheduling.scheduler().withdraws(this)) {
      state.posted.add(entry);
    }
    if (entry.isQueued() && (traced == null || !traced.matchedInRecord)) {
      if (traced != null) {
        Tracing.tracer().matched(traced.number, Tracer.NO_MATCH);
        traced = null;
      }
      state.posted.remove(entry);
      completeCancelled(state);
    }
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    if (!isMet() && channel != null) {
      needs.add(new WaitDependency(AwaitedAction.SEND, channel, entry.source, entry.tag, ""));
    }
  }

  public <S> S outcome(Outcome<S> factory) {
    if (Tracing.ON && traced != null && channel != null) {
      Tracing.tracer().received(channel, source, tag, messageBytes, traced.messageId);
      Tracing.tracer().receivedBy(traced.number);
      traced = null;
    }
    if (Scheduling.ON) {
      Scheduling.scheduler().observed(this);
    }
    return factory.of(source, tag, messageBytes, stamp);
  }

  public int source() {
    return source;
  }

  public long messageBytes() {
    return messageBytes;
  }

  public long roomBytes() {
    return room.bytes();
  }

  public long stamp() {
    return stamp;
  }

  /** A pooled receive must not keep a program's array alive. */
  public void forgetRoom() {
    room = Regions.EMPTY;
  }
}
