package dev.huddlempi.runtime.datatype;

import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/** MPI's type map: where the basic elements of one item lie. Sizes and bounds are in bytes. */
public final class TypeMap {
  public final String name;
  public final Layout layout;
  public final TypeSignature signature;
  public final long lowerBound;
  public final long extent;
  public final long size;

  /** Whether the program has set the bounds, so that they do not follow from the data. */
  public final boolean resized;

  /** Whether items fill memory without a gap, from the origin on. */
  public final boolean dense;

  /** The {@link TypeStamp} of a message of this type. */
  public final long stamp;

  public TypeMap(
      String name,
      Layout layout,
      TypeSignature signature,
      long lowerBound,
      long extent,
      boolean resized) {
    this.name = name;
    this.layout = layout;
    this.signature = signature;
    this.lowerBound = lowerBound;
    this.extent = extent;
    this.resized = resized;
    size = layout.bytes();
    dense = layout.isRun() && layout.low() == 0 && extent == size;
    stamp = TypeStamp.of(signature.primitive);
  }

  public TypeMap resized(long newLowerBound, long newExtent) {
    return new TypeMap(name, layout, signature, newLowerBound, newExtent, true);
  }

  /** The same elements without gaps, as they lie in a message. */
  public TypeMap packed() {
    return new TypeMap(name, Layout.run(size), signature.shallow(), 0, size, false);
  }

  /** The layout of consecutive items. */
  public Layout layout(long count) {
    try {
      return layout.repeated(count, extent);
    } catch (ArithmeticException overflow) {
      throw TypeBuilder.tooLarge();
    }
  }

  /**
   * Picks items out of memory, with the first item's origin at a byte of it. This is the one place
   * where a type is checked against the memory that it is laid over.
   */
  public Region select(Region memory, long count, long origin) {
    long bytes = denseBytes(count);
    if ((bytes | origin) >= 0 && bytes <= memory.bytes() - origin) {
      return memory.slice(origin, bytes);
    }
    ErrorKind.COUNT.checkNotNegative("a count", count);
    Layout items = layout(count);
    if (items.bytes() == 0) {
      return Regions.EMPTY;
    }
    if (items.low() < -origin || items.high() > memory.bytes() - origin) {
      Primitive unit = signature.primitive == null ? Primitive.BYTE : signature.primitive;
      long first = Math.floorDiv(origin + items.low(), unit.bytes);
      long last = (origin + items.high() - 1) / unit.bytes;
      throw ErrorKind.BUFFER.error(
          "needs %s, in %ss %s to %s of a buffer that holds %s."
              .formatted(quantity(count), unit.type, first, last, memory.bytes() / unit.bytes));
    }
    return memory.select(origin, items);
  }

  /** The span of the data, whatever the bounds. */
  public long trueExtent() {
    return layout.high() - layout.low();
  }

  /** The bytes of so many items if they form one run from their origin; otherwise negative. */
  public long denseBytes(long count) {
    // With both factors below 2^31, the product cannot overflow.
    return dense && (count | size) >>> 31 == 0 ? count * size : -1;
  }

  /** Such as "100 doubles". */
  public String quantity(long count) {
    return signature.depth == 0 && name.indexOf(' ') < 0
        ? count + " " + name + (count == 1 ? "" : "s")
        : count + (count == 1 ? " item of " : " items of ") + name;
  }
}
