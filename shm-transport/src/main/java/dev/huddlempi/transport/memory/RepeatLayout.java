package dev.huddlempi.transport.memory;

import dev.huddlempi.agrona.collections.LongArrayList;
import dev.huddlempi.transport.unsafe.RawCopy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One layout many times, at a fixed stride. */
final class RepeatLayout extends Layout {
  private final long offset;
  private final long count;
  private final long stride;
  private final Layout item;

  RepeatLayout(long offset, long count, long stride, Layout item) {
    super(
        Math.multiplyExact(count, item.bytes()),
        sum(offset, item.low(), Math.min(0, Math.multiplyExact(count - 1, stride))),
        sum(offset, item.high(), Math.max(0, Math.multiplyExact(count - 1, stride))));
    this.offset = offset;
    this.count = count;
    this.stride = stride;
    this.item = item;
  }

  private static long sum(long a, long b, long c) {
    return Math.addExact(Math.addExact(a, b), c);
  }

  @Override
  public Layout shifted(long distance) {
    return new RepeatLayout(Math.addExact(offset, distance), count, stride, item);
  }

  @Override
  public boolean isAscending() {
    return stride >= item.high() - item.low() && item.isAscending();
  }

  @Override
  Layout cut(long position, long length) {
    long itemBytes = item.bytes();
    long skip = position % itemBytes;
    long head = skip == 0 ? 0 : Math.min(length, itemBytes - skip);
    long whole = (length - head) / itemBytes;
    long headOrigin = offset + position / itemBytes * stride;
    long wholeOrigin = head == 0 ? headOrigin : headOrigin + stride;
    return sequence(
        List.of(
            item.range(skip, head).shifted(headOrigin),
            item.repeated(whole, stride).shifted(wholeOrigin),
            item.range(0, (length - head) % itemBytes).shifted(wholeOrigin + whole * stride)));
  }

  @Override
  void encode(LongArrayList words) {
    words.addLong(LayoutCodec.REPEAT);
    words.addLong(offset);
    words.addLong(count);
    words.addLong(stride);
    item.encode(words);
  }

  @Override
  void visit(long origin, long start, long position, long length, RunVisitor visitor) {
    long itemBytes = item.bytes();
    long end = position + length;
    for (long index = position / itemBytes; index * itemBytes < end; index++) {
      long itemStart = index * itemBytes;
      long from = Math.max(position, itemStart);
      long bytes = Math.min(end, itemStart + itemBytes) - from;
      item.visit(
          origin + offset + index * stride, start + itemStart, from - itemStart, bytes, visitor);
    }
  }

  @Override
  void transfer(
      Direction direction,
      @Nullable Object base,
      long origin,
      long position,
      long length,
      @Nullable Object packedBase,
      long packed) {
    long itemBytes = item.bytes();
    long itemOrigin = origin + offset + position / itemBytes * stride;
    long skip = position % itemBytes;
    long done = 0;
    while (done < length) {
      long runs = skip == 0 && item.isRun() ? (length - done) / itemBytes : 0;
      if (runs > 0) {
        long first = itemOrigin + item.low();
        if (direction == Direction.PACK) {
          RawCopy.copyRuns(
              base, first, stride, packedBase, packed + done, itemBytes, itemBytes, runs);
        } else {
          RawCopy.copyRuns(
              packedBase, packed + done, itemBytes, base, first, stride, itemBytes, runs);
        }
        done += runs * itemBytes;
        itemOrigin += runs * stride;
      } else {
        long bytes = Math.min(length - done, itemBytes - skip);
        item.transfer(direction, base, itemOrigin, skip, bytes, packedBase, packed + done);
        done += bytes;
        itemOrigin += stride;
        skip = 0;
      }
    }
  }
}
