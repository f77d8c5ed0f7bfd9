package dev.huddlempi.transport.memory;

import java.util.List;

/** One layout many times, at a fixed stride. */
final class RepeatLayout extends Layout {
  final long offset;
  final long count;
  final long stride;
  final Layout item;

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
  void visit(long origin, long start, long position, long length, RunVisitor visitor) {
    long itemBytes = item.bytes();

    long itemOrigin = origin + offset + position / itemBytes * stride;
    long skip = position % itemBytes;
    long done = 0;
    while (done < length) {
      long runs = skip == 0 && item.isRun() ? (length - done) / itemBytes : 0;
      if (runs > 0) {
        visitor.visitEach(
            itemOrigin + item.low(), start + position + done, itemBytes, runs, stride);
        done += runs * itemBytes;
        itemOrigin += runs * stride;
      } else {
        long bytes = Math.min(length - done, itemBytes - skip);
        item.visit(itemOrigin, start + position + done - skip, skip, bytes, visitor);
        done += bytes;
        itemOrigin += stride;
        skip = 0;
      }
    }
  }
}
