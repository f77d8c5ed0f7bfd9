package dev.huddlempi.runtime.datatype;

import dev.huddlempi.collectives.reduce.Element;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a derived datatype together from blocks, by MPI's rules for bounds. */
public final class TypeBuilder {
  /** Far above real use, and well within the stack that copying recurses on. */
  static final int MAX_NESTING = 256;

  private final String name;
  private final List<Layout> layouts = new ArrayList<>();
  private final List<TypeSignature.Part> parts = new ArrayList<>();
  private long lower = Long.MAX_VALUE;
  private long upper = Long.MIN_VALUE;
  private boolean resized;

  public TypeBuilder(String name) {
    this.name = name;
  }

  /**
   * Adds {@code count} blocks of {@code length} items. The first block's displacement and the
   * stride between blocks count units of {@code unitBytes}.
   */
  public TypeBuilder add(
      TypeMap type, long length, long displacement, long count, long stride, long unitBytes) {
    ErrorKind.COUNT.checkNotNegative("a count", count);
    ErrorKind.COUNT.checkNotNegative("a block length", length);
    try {
      parts.add(new TypeSignature.Part(Math.multiplyExact(count, length), type.signature));
      if (count > 0 && length > 0) {
        place(
            type,
            length,
            Math.multiplyExact(displacement, unitBytes),
            count,
            Math.multiplyExact(stride, unitBytes));
      }
      return this;
    } catch (ArithmeticException overflow) {
      throw tooLarge();
    }
  }

  private void place(TypeMap type, long length, long offset, long count, long stride) {
    layouts.add(type.layout(length).repeated(count, stride).shifted(offset));
    if (type.resized && !resized) {
      // Bounds that were set on purpose outrank those that follow from data.
      resized = true;
      lower = Long.MAX_VALUE;
      upper = Long.MIN_VALUE;
    }
    if (type.resized == resized && (resized || type.size > 0)) {
      long alongBlock = Math.multiplyExact(length - 1, type.extent);
      long alongStride = Math.multiplyExact(count - 1, stride);
      long start = Math.addExact(offset, type.lowerBound);
      lower =
          Math.min(
              lower,
              Math.addExact(
                  start, Math.addExact(Math.min(0, alongBlock), Math.min(0, alongStride))));
      upper =
          Math.max(
              upper,
              Math.addExact(
                  Math.addExact(start, type.extent),
                  Math.addExact(Math.max(0, alongBlock), Math.max(0, alongStride))));
    }
  }

  public TypeMap build() {
    return build(false, null);
  }

  /** With {@code padded}, the extent is rounded up to the alignment, as C does for a struct. */
  public TypeMap build(boolean padded, @Nullable Element pair) {
    try {
      TypeSignature signature = new TypeSignature(parts, pair);
      if (signature.depth > MAX_NESTING) {
        throw ErrorKind.TYPE.error("nests datatypes deeper than the limit of " + MAX_NESTING + ".");
      }
      boolean empty = upper == Long.MIN_VALUE;
      long extent = empty ? 0 : Math.subtractExact(upper, lower);
      long padding = padded && !resized ? Math.floorMod(-extent, signature.alignment) : 0;
      return new TypeMap(
          name, Layout.sequence(layouts), signature, empty ? 0 : lower, extent + padding, resized);
    } catch (ArithmeticException overflow) {
      throw tooLarge();
    }
  }

  public static long span(long count, long extent) {
    try {
      return Math.multiplyExact(count, extent);
    } catch (ArithmeticException overflow) {
      throw tooLarge();
    }
  }

  static RuntimeException tooLarge() {
    return ErrorKind.COUNT.error("describes more than " + Long.MAX_VALUE + " bytes.");
  }
}
