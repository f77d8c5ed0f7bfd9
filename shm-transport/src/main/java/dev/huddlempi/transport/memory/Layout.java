package dev.huddlempi.transport.memory;

import java.util.ArrayList;
import java.util.List;

/**
 * Which bytes around an origin belong to some data, and in which order: nested runs of count and
 * stride. The factories merge what is adjacent, so contiguous data is always one run.
 *
 * <p>A <em>position</em> counts bytes of the data in packed order; an <em>offset</em> counts bytes
 * of memory from the origin. Sizes that overflow a long raise {@link ArithmeticException}.
 */
public abstract sealed class Layout permits RunLayout, RepeatLayout, SequenceLayout {

  private final long bytes;
  private final long low;
  private final long high;

  /** Receives the contiguous pieces of a layout, in packed order. */
  public interface RunVisitor {
    void visit(long offset, long position, long bytes);

    /** Receives {@code count} runs of {@code bytes} each, which lie {@code stride} apart. */
    default void visitEach(long offset, long position, long bytes, long count, long stride) {
      for (long run = 0; run < count; run++) {
        visit(offset + run * stride, position + run * bytes, bytes);
      }
    }
  }

  Layout(long bytes, long low, long high) {
    this.bytes = bytes;
    this.low = low;
    this.high = high;
  }

  /** Contiguous bytes that start at the origin. */
  public static Layout run(long bytes) {
    return new RunLayout(0, bytes);
  }

  /** The parts one after another, all from the same origin. */
  public static Layout sequence(List<Layout> parts) {
    List<Layout> merged = new ArrayList<>();
    for (Layout part : parts) {
      int last = merged.size() - 1;
      if (part.bytes == 0) {
        continue;
      }
      if (last >= 0
          && merged.get(last).isRun()
          && part.isRun()
          && merged.get(last).high == part.low) {
        Layout before = merged.get(last);
        merged.set(last, new RunLayout(before.low, Math.addExact(before.bytes, part.bytes)));
      } else {
        merged.add(part);
      }
    }
    return switch (merged.size()) {
      case 0 -> run(0);
      case 1 -> merged.get(0);
      default -> SequenceLayout.of(merged);
    };
  }

  /** This layout {@code count} times, each {@code stride} bytes after the one before. */
  public final Layout repeated(long count, long stride) {
    if (count == 0 || bytes == 0) {
      return run(0);
    }
    if (count == 1) {
      return this;
    }
    if (isRun() && stride == bytes) {
      return new RunLayout(low, Math.multiplyExact(count, bytes));
    }
    return new RepeatLayout(0, count, stride, this);
  }

  /** This layout, moved by some bytes. */
  public abstract Layout shifted(long distance);

  /** The size of the data when packed. */
  public final long bytes() {
    return bytes;
  }

  /** The lowest offset in use. */
  public final long low() {
    return low;
  }

  /** One past the highest offset in use. */
  public final long high() {
    return high;
  }

  public final boolean isRun() {
    return this instanceof RunLayout;
  }

  /** Whether each run lies wholly after the one before it. */
  public abstract boolean isAscending();

  /** The layout of {@code length} packed bytes from {@code position} on, from the same origin. */
  public final Layout range(long position, long length) {
    return length == 0 ? run(0) : length == bytes ? this : cut(position, length);
  }

  abstract Layout cut(long position, long length);

  /** Visits the runs that hold {@code length} packed bytes from {@code position} on. */
  public final void forEachRun(long position, long length, RunVisitor visitor) {
    if (length > 0) {
      visit(0, 0, position, length, visitor);
    }
  }

  abstract void visit(long origin, long start, long position, long length, RunVisitor visitor);
}
