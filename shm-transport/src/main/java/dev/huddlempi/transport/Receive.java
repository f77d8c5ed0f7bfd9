package dev.huddlempi.transport;

import dev.huddlempi.transport.link.FrameReader;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.segment.Whereabouts;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A receive, and once it is done, what it received. Of a longer message it keeps what fits. */
public final class Receive extends Operation implements Sink {
  /** Builds a caller's own kind of status, so that a receive allocates nothing else. */
  public interface Outcome<S> {
    S of(int source, int tag, long messageBytes, long stamp);
  }

  final MatchQueue.Entry<Receive> entry = new MatchQueue.Entry<>(this);
  @Nullable Channel channel;
  private final Endpoint endpoint;
  private Region room = Regions.EMPTY;
  private @Nullable LongFunction<Region> roomForSize;
  private int source;
  private int tag;
  private long stamp;
  private long messageBytes;
  private long received;
  private @Nullable Trail trail;

  /** What only a traced receive needs. */
  private static final class Trail {
    int number = Tracer.FREE;
    int messageId;

    /** In a replay: it has matched in the record, so it cannot be cancelled. */
    boolean bound;
  }

  Receive(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  void prepare(Region into) {
    reopen();
    room = into;
  }

  void prepare(LongFunction<Region> sized) {
    roomForSize = sized;
  }

  /** Tells the tracer of this receive, and returns its {@link Tracer#recordedSource}. */
  int trace(Channel via, int from, int withTag) {
    trail = new Trail();
    trail.number = Tracing.tracer().sought(via, from, withTag);
    int recorded = Tracing.tracer().recordedSource();
    trail.bound = recorded >= 0;
    return recorded;
  }

  private void traceMatch(int fromSource, int id) {
    if (trail == null) {
      // A probe has claimed its message.
      trail = new Trail();
    } else {
      Tracing.tracer().settled(trail.number, fromSource);
    }
    trail.messageId = id;
  }

  void match(int fromSource, int withTag, long bytes, long withStamp, int id) {
    if (Tracing.ON && channel != null && channel.isTraced()) {
      traceMatch(fromSource, id);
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

  boolean fillDirectly(FrameReader reader, int bytes) {
    reader.receiveDirectly(room, received);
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
    complete(endpoint);
    return true;
  }

  @Override
  void cancel() {
    if (entry.isQueued() && (trail == null || !trail.bound)) {
      if (trail != null) {
        Tracing.tracer().settled(trail.number, Tracer.NOTHING);
        trail = null;
      }
      endpoint.engine().posted.remove(entry);
      completeCancelled(endpoint);
    }
  }

  @Override
  public void explain(List<Need> needs) {
    if (!isMet() && channel != null) {
      needs.add(new Need(Whereabouts.Verb.SEND, channel, entry.source, entry.tag, ""));
    }
  }

  public <S> S outcome(Outcome<S> factory) {
    if (Tracing.ON && trail != null && channel != null) {
      Tracing.tracer().received(channel, source, tag, messageBytes, trail.messageId);
      trail = null;
    }
    return factory.of(source, tag, messageBytes, stamp);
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
  void forgetRoom() {
    room = Regions.EMPTY;
  }
}
