package dev.huddlempi;

import dev.huddlempi.collectives.reduce.Element;
import dev.huddlempi.transport.memory.Layout;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Which bytes make up one item, and what they hold. Datatypes are immutable, and need neither a
 * commit nor a free. Sizes, extents and bounds are in bytes.
 */
public final class Datatype {
  public static final Datatype BYTE = basic("byte", Element.INT8, Primitive.BYTE);
  public static final Datatype SHORT = basic("short", Element.INT16, Primitive.SHORT);
  public static final Datatype INT = basic("int", Element.INT32, Primitive.INT);
  public static final Datatype LONG = basic("long", Element.INT64, Primitive.LONG);
  public static final Datatype FLOAT = basic("float", Element.FLOAT, Primitive.FLOAT);
  public static final Datatype DOUBLE = basic("double", Element.DOUBLE, Primitive.DOUBLE);
  public static final Datatype CHAR = basic("char", Element.UINT16, Primitive.CHAR);
  public static final Datatype BOOLEAN = basic("boolean", Element.BOOLEAN, Primitive.BOOLEAN);

  public static final Datatype UNSIGNED_BYTE =
      basic("unsigned byte", Element.UINT8, Primitive.BYTE);
  public static final Datatype UNSIGNED_SHORT =
      basic("unsigned short", Element.UINT16, Primitive.SHORT);
  public static final Datatype UNSIGNED_INT = basic("unsigned int", Element.UINT32, Primitive.INT);
  public static final Datatype UNSIGNED_LONG =
      basic("unsigned long", Element.UINT64, Primitive.LONG);

  /** The real part, then the imaginary part. */
  public static final Datatype FLOAT_COMPLEX =
      basic("float complex", Element.FLOAT_COMPLEX, Primitive.FLOAT);

  public static final Datatype DOUBLE_COMPLEX =
      basic("double complex", Element.DOUBLE_COMPLEX, Primitive.DOUBLE);

  /**
   * For MAXLOC and MINLOC: a value, then an index of the same type, so that an array holds both.
   */
  public static final Datatype SHORT2 = pair(SHORT, SHORT, Element.SHORT_SHORT);

  public static final Datatype INT2 = pair(INT, INT, Element.INT_INT);
  public static final Datatype LONG2 = pair(LONG, LONG, Element.LONG_LONG);
  public static final Datatype FLOAT2 = pair(FLOAT, FLOAT, Element.FLOAT_FLOAT);
  public static final Datatype DOUBLE2 = pair(DOUBLE, DOUBLE, Element.DOUBLE_DOUBLE);

  /** For MAXLOC and MINLOC: a value, then an int index, laid out in bytes as a C struct. */
  public static final Datatype SHORT_INT = pair(SHORT, INT, Element.SHORT_INT);

  public static final Datatype LONG_INT = pair(LONG, INT, Element.LONG_INT);
  public static final Datatype FLOAT_INT = pair(FLOAT, INT, Element.FLOAT_INT);
  public static final Datatype DOUBLE_INT = pair(DOUBLE, INT, Element.DOUBLE_INT);

  /** Which index of a multidimensional array varies fastest in memory. */
  public enum Order {
    /** The last, as in C and Java. */
    ROW_MAJOR,
    /** The first, as in Fortran. */
    COLUMN_MAJOR
  }

  private final String name;
  private final Layout layout;
  private final Composition composition;
  private final long lowerBound;
  private final long extent;
  private final boolean resized;
  private final long size;
  private final boolean dense;
  private final long stamp;

  /** Null unless alignment has shaped this type; see {@link #unaligned()}. */
  private final @Nullable Datatype unaligned;

  Datatype(
      String name,
      Layout layout,
      Composition composition,
      long lowerBound,
      long extent,
      boolean resized) {
    this(name, layout, composition, lowerBound, extent, resized, null);
  }

  private Datatype(
      String name,
      Layout layout,
      Composition composition,
      long lowerBound,
      long extent,
      boolean resized,
      @Nullable Datatype unaligned) {
    this.name = name;
    this.unaligned = unaligned;
    this.layout = layout;
    this.composition = composition;
    this.lowerBound = lowerBound;
    this.extent = extent;
    this.resized = resized;
    size = layout.bytes();
    dense = layout.isRun() && layout.low() == 0 && extent == size;
    stamp = Stamp.of(composition.primitive);
  }

  private static Datatype basic(String name, Element element, Primitive primitive) {
    return new Datatype(
        name,
        Layout.run(element.bytes()),
        new Composition(element, primitive),
        0,
        element.bytes(),
        false);
  }

  private static Datatype pair(Datatype value, Datatype index, Element element) {
    Datatype aligned = pair(value, index, Math.max(value.size, index.size)).build(true, element);
    return aligned.dense ? aligned : aligned.withUnaligned(pair(value, index, value.size).build());
  }

  private static TypeBuilder pair(Datatype value, Datatype index, long indexOffset) {
    return new TypeBuilder(value.name + "-" + index.name + " pair")
        .add(value, 1, 0, 1, 0, 1)
        .add(index, 1, indexOffset, 1, 0, 1);
  }

  private Datatype withUnaligned(Datatype twin) {
    return new Datatype(name, layout, composition, lowerBound, extent, resized, twin);
  }

  /** Applies a constructor to this type, and to its unaligned form if that differs. */
  private Datatype construct(UnaryOperator<Datatype> constructor) {
    Datatype made = constructor.apply(this);
    return unaligned == null ? made : made.withUnaligned(constructor.apply(unaligned));
  }

  public Datatype contiguous(long count) {
    return construct(old -> derive("contiguous").add(old, 1, 0, count, 1, old.extent).build());
  }

  /** {@code count} blocks of {@code blockLength} items, which start {@code stride} items apart. */
  public Datatype vector(long count, long blockLength, long stride) {
    return construct(
        old -> derive("vector").add(old, blockLength, 0, count, stride, old.extent).build());
  }

  /** A {@link #vector} whose stride is in bytes. */
  public Datatype hvector(long count, long blockLength, long strideBytes) {
    return construct(
        old -> derive("vector").add(old, blockLength, 0, count, strideBytes, 1).build());
  }

  /** Blocks of the given lengths, at displacements that count items. */
  public Datatype indexed(int[] blockLengths, int[] displacements) {
    long[] items = Arrays.stream(displacements).asLongStream().toArray();
    return construct(old -> old.blocks(blockLengths, items, old.extent));
  }

  /** An {@link #indexed} type whose displacements are in bytes. */
  public Datatype hindexed(int[] blockLengths, long[] displacementBytes) {
    return construct(old -> old.blocks(blockLengths, displacementBytes, 1));
  }

  private Datatype blocks(int[] lengths, long[] displacements, long unitBytes) {
    Checks.sameLength("displacements", displacements.length, "block lengths", lengths.length);
    TypeBuilder builder = derive("indexed").add(this, 0, 0, 0, 0, 1);
    for (int block = 0; block < lengths.length; block++) {
      builder.add(this, lengths[block], displacements[block], 1, 0, unitBytes);
    }
    return builder.build();
  }

  /** Blocks of different types. The extent is padded as a C compiler would pad it. */
  public static Datatype struct(int[] blockLengths, long[] displacementBytes, Datatype... types) {
    Checks.sameLength(
        "displacements", displacementBytes.length, "block lengths", blockLengths.length);
    Checks.sameLength("types", types.length, "block lengths", blockLengths.length);
    TypeBuilder builder = new TypeBuilder("struct");
    TypeBuilder twin = new TypeBuilder("struct");
    for (int block = 0; block < types.length; block++) {
      builder.add(types[block], blockLengths[block], displacementBytes[block], 1, 0, 1);
      twin.add(types[block].unaligned(), blockLengths[block], displacementBytes[block], 1, 0, 1);
    }
    Datatype aligned = builder.build(true, null);
    Datatype unpadded = twin.build();
    boolean differs =
        aligned.extent != unpadded.extent
            || Arrays.stream(types).anyMatch(type -> type.unaligned != null);
    return differs ? aligned.withUnaligned(unpadded) : aligned;
  }

  /** A box within a multidimensional array of this type. Its extent is the whole array's. */
  public Datatype subarray(int[] sizes, int[] subsizes, int[] starts, Order order) {
    return construct(old -> old.box(sizes, subsizes, starts, order));
  }

  private Datatype box(int[] sizes, int[] subsizes, int[] starts, Order order) {
    Checks.sameLength("subsizes", subsizes.length, "sizes", sizes.length);
    Checks.sameLength("starts", starts.length, "sizes", sizes.length);
    Datatype box = this;
    for (int step = 0; step < sizes.length; step++) {
      int axis = order == Order.ROW_MAJOR ? sizes.length - 1 - step : step;
      Checks.inRange(ErrorClass.ARG, "subsize", subsizes[axis], sizes[axis] + 1L);
      Checks.inRange(ErrorClass.ARG, "start", starts[axis], sizes[axis] - subsizes[axis] + 1L);
      long whole = TypeBuilder.span(sizes[axis], box.extent);
      box =
          derive("subarray")
              .add(box, subsizes[axis], starts[axis], 1, 0, box.extent)
              .build()
              .resized(0, whole);
    }
    return box;
  }

  /** The same data with other bounds, so that consecutive items lie {@code newExtent} apart. */
  public Datatype resized(long newLowerBound, long newExtent) {
    return construct(
        old -> new Datatype(name, old.layout, composition, newLowerBound, newExtent, true));
  }

  /** The same type under the name by which errors refer to it. */
  public Datatype named(String newName) {
    return new Datatype(newName, layout, composition, lowerBound, extent, resized, unaligned);
  }

  private TypeBuilder derive(String kind) {
    return new TypeBuilder(
        composition.primitive == null ? kind : composition.primitive.type + " " + kind);
  }

  public String name() {
    return name;
  }

  /** The bytes of data in one item, which is also what it takes when packed. */
  public long size() {
    return size;
  }

  /** The distance from one item to the next. */
  public long extent() {
    return extent;
  }

  public long lowerBound() {
    return lowerBound;
  }

  /** The offset of the first byte of data, whatever the bounds. */
  public long trueLowerBound() {
    return layout.low();
  }

  /** The span of the data, whatever the bounds. */
  public long trueExtent() {
    return layout.high() - layout.low();
  }

  @Override
  public String toString() {
    return name;
  }

  /** Such as "100 doubles". */
  String quantity(long count) {
    return composition.depth == 0 && name.indexOf(' ') < 0
        ? count + " " + name + (count == 1 ? "" : "s")
        : count + (count == 1 ? " item of " : " items of ") + name;
  }

  /** The layout of consecutive items. */
  Layout layout(long count) {
    try {
      return layout.repeated(count, extent);
    } catch (ArithmeticException overflow) {
      throw TypeBuilder.tooLarge();
    }
  }

  /** The type that the same calls would have made if nothing were aligned, as in external32. */
  Datatype unaligned() {
    return unaligned == null ? this : unaligned;
  }

  Composition composition() {
    return composition;
  }

  boolean isResized() {
    return resized;
  }

  /** Whether items fill memory without a gap, from the origin on. */
  boolean isDense() {
    return dense;
  }

  /** The bytes of so many items if they form one run from their origin; otherwise negative. */
  long denseBytes(long count) {
    return dense && (count | size) >>> 31 == 0 ? count * size : -1;
  }

  long stamp() {
    return stamp;
  }
}
