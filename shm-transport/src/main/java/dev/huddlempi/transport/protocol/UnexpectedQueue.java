package dev.huddlempi.transport.protocol;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.spi.Frame;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The messages that no receive has matched. Each is indexed under every kind of pattern that has
 * been searched for.
 *
 * <p>The garbage collector would copy the objects of a long queue again and again. So short
 * messages at the back of such a queue stay packed as bytes, until a search reaches them:
 *
 * <pre>
 *  0         8       16       20    24   28      32       36
 *  | context | stamp | source | tag | id | bytes | credit | payload ...
 * </pre>
 */
public final class UnexpectedQueue extends MatchQueue<UnexpectedMessage> {
  /** So many of the oldest messages are never packed, so that a report can list them. */
  public static final int LEAST_UNPACKED = 1024;

  private static final int MOST_PACKED_BYTES = 256;

  private static final int BLOCK_BYTES = 64 * 1024;

  private static final int HEADER_BYTES = 2 * Long.BYTES + 5 * Integer.BYTES;

  /** Who sent each packed message. */
  private final ArrayDeque<ReceiveProtocol> origins = new ArrayDeque<>(0);

  /** A block's position is its read offset, and its limit is its write offset. */
  private final ArrayDeque<ByteBuffer> blocks = new ArrayDeque<>(0);

  private final Frame envelope = new Frame();

  /** How many messages there are, packed or not. */
  long held() {
    return (long) size() + origins.size();
  }

  /** Packs a whole message if it is short and the queue is long, and returns whether it did. */
  boolean tryPack(ReceiveProtocol origin, Frame frame, int credit) {
    if (size() < LEAST_UNPACKED || frame.total > Math.min(frame.payloadBytes, MOST_PACKED_BYTES)) {
      return false;
    }
    int length = HEADER_BYTES + frame.payloadBytes;
    if (blocks.isEmpty() || blocks.getLast().limit() + length > BLOCK_BYTES) {
      blocks.add(ByteBuffer.allocate(BLOCK_BYTES).order(ByteOrder.nativeOrder()).limit(0));
    }
    ByteBuffer block = blocks.getLast();
    int start = block.limit();
    block.mark().limit(start + length).position(start);
    block.putLong(frame.context).putLong(frame.stamp).putInt(frame.source).putInt(frame.tag);
    block.putInt(frame.id).putInt(frame.payloadBytes).putInt(credit);
    Regions.of(block.array())
        .copyFrom(
            block.arrayOffset() + start + HEADER_BYTES, frame.payloadAddress, frame.payloadBytes);
    block.reset();
    return origins.add(origin);
  }

  /** Adds a message behind all others. */
  void addLast(UnexpectedMessage message) {
    while (!origins.isEmpty()) {
      unpackNext();
    }
    add(message.entry);
  }

  private Entry<UnexpectedMessage> unpackNext() {
    ByteBuffer block = blocks.getFirst();
    envelope.kind = Frame.EAGER;
    envelope.context = block.getLong();
    envelope.stamp = block.getLong();
    envelope.source = block.getInt();
    envelope.tag = block.getInt();
    envelope.id = block.getInt();
    envelope.total = block.getInt();
    UnexpectedMessage message = new UnexpectedMessage(origins.remove(), envelope, block.getInt());
    block.get(requireNonNull(message.payload));
    message.received = message.payload.length;
    if (!block.hasRemaining()) {
      blocks.remove();
    }
    add(message.entry);
    return message.entry;
  }

  @Override
  @Nullable Entry<UnexpectedMessage> lookUp(
      MatchIndex<UnexpectedMessage> indexed, long context, int source, int tag) {
    int kind =
        (source == MatchingContext.ANY ? WILD_SOURCE : 0)
            | (tag == MatchingContext.ANY ? WILD_TAG : 0);
    indexed.addNewEntries(kind, last());
    Entry<UnexpectedMessage> found = indexed.first(kind, context, source, tag);
    while (found == null && !origins.isEmpty()) {
      Entry<UnexpectedMessage> next = unpackNext();
      found = next.matches(context, source, tag) ? next : null;
    }
    return found;
  }

  @Override
  void remove(Entry<UnexpectedMessage> entry) {
    super.remove(entry);
    if (size() < LEAST_UNPACKED && !origins.isEmpty()) {
      unpackNext();
    }
  }
}
