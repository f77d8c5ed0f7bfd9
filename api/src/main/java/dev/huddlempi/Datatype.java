package dev.huddlempi;

import dev.huddlempi.collectives.reduce.Element;
import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.datatype.TypeBuilder;
import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.datatype.TypeSignature;
import dev.huddlempi.runtime.error.ErrorKind;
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

  /** For MAXLOC and MINLOC: a value, then an index of the same type, so one array holds both. */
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

  final TypeMap map;

  /** Null unless alignment has shaped this type; see {@link #unaligned()}. */
  private final @Nullable TypeMap unaligned;

  Datatype(TypeMap map) {
    this(map, null);
  }

  private Datatype(TypeMap map, @Nullable TypeMap unaligned) {
    this.map = map;
    this.unaligned = unaligned;
  }

  private static Datatype basic(String name, Element element, Primitive primitive) {
    TypeSignature signature = new TypeSignature(element, primitive);
    return new Datatype(
        new TypeMap(name, Layout.run(signature.bytes), signature, 0, signature.bytes, false));
  }

  private static Datatype pair(Datatype value, Datatype index, Element element) {
    TypeMap aligned =
        pair(value.map, index.map, Math.max(value.size(), index.size())).build(true, element);
    return new Datatype(
        aligned, aligned.dense ? null : pair(value.map, index.map, value.size()).build());
  }

  private static TypeBuilder pair(TypeMap value, TypeMap index, long indexOffset) {
    return new TypeBuilder(value.name + "-" + index.name + " pair")
        .add(value, 1, 0, 1, 0, 1)
        .add(index, 1, indexOffset, 1, 0, 1);
  }

  /** Applies a constructor to this type, and to its unaligned form if that differs. */
  private Datatype construct(UnaryOperator<TypeMap> constructor) {
    return new Datatype(
        constructor.apply(map), unaligned == null ? null : constructor.apply(unaligned));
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
    return construct(old -> blocks(old, blockLengths, items, old.extent));
  }

  /** An {@link #indexed} type whose displacements are in bytes. */
  public Datatype hindexed(int[] blockLengths, long[] displacementBytes) {
    return construct(old -> blocks(old, blockLengths, displacementBytes, 1));
  }

  private TypeMap blocks(TypeMap item, int[] lengths, long[] displacements, long unitBytes) {
    ErrorKind.checkSameLength(
        "displacements", displacements.length, "block lengths", lengths.length);
    TypeBuilder builder = derive("indexed").add(item, 0, 0, 0, 0, 1);
    for (int block = 0; block < lengths.length; block++) {
      builder.add(item, lengths[block], displacements[block], 1, 0, unitBytes);
    }
    return builder.build();
  }

  /** Blocks of different types. The extent is padded as a C compiler would pad it. */
  public static Datatype struct(int[] blockLengths, long[] displacementBytes, Datatype... types) {
    ErrorKind.checkSameLength(
        "displacements", displacementBytes.length, "block lengths", blockLengths.length);
    ErrorKind.checkSameLength("types", types.length, "block lengths", blockLengths.length);
    TypeBuilder builder = new TypeBuilder("struct");
    TypeBuilder twin = new TypeBuilder("struct");
    for (int block = 0; block < types.length; block++) {
      builder.add(types[block].map, blockLengths[block], displacementBytes[block], 1, 0, 1);
      twin.add(types[block].unaligned(), blockLengths[block], displacementBytes[block], 1, 0, 1);
    }
    TypeMap aligned = builder.build(true, null);
    TypeMap unpadded = twin.build();
    boolean differs =
        aligned.extent != unpadded.extent
            || Arrays.stream(types).anyMatch(type -> type.unaligned != null);
    return new Datatype(aligned, differs ? unpadded : null);
  }

  /** A box within a multidimensional array of this type. Its extent is the whole array's. */
  public Datatype subarray(int[] sizes, int[] subsizes, int[] starts, Order order) {
    return construct(old -> box(old, sizes, subsizes, starts, order));
  }

  private TypeMap box(TypeMap item, int[] sizes, int[] subsizes, int[] starts, Order order) {
    ErrorKind.checkSameLength("subsizes", subsizes.length, "sizes", sizes.length);
    ErrorKind.checkSameLength("starts", starts.length, "sizes", sizes.length);
    TypeMap box = item;
    for (int step = 0; step < sizes.length; step++) {
      int axis = order == Order.ROW_MAJOR ? sizes.length - 1 - step : step;
      ErrorKind.ARG.checkInRange("subsize", subsizes[axis], sizes[axis] + 1L);
      ErrorKind.ARG.checkInRange("start", starts[axis], sizes[axis] - subsizes[axis] + 1L);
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
    return construct(old -> old.resized(newLowerBound, newExtent));
  }

  /** The same type under the name by which errors refer to it. */
  public Datatype named(String newName) {
    return new Datatype(
        new TypeMap(newName, map.layout, map.signature, map.lowerBound, map.extent, map.resized),
        unaligned);
  }

  private TypeBuilder derive(String kind) {
    Primitive primitive = map.signature.primitive;
    return new TypeBuilder(primitive == null ? kind : primitive.type + " " + kind);
  }

  public String name() {
    return map.name;
  }

  /** The bytes of data in one item, which is also what it takes when packed. */
  public long size() {
    return map.size;
  }

  /** The distance from one item to the next. */
  public long extent() {
    return map.extent;
  }

  public long lowerBound() {
    return map.lowerBound;
  }

  /** The offset of the first byte of data, whatever the bounds. */
  public long trueLowerBound() {
    return map.layout.low();
  }

  /** The span of the data, whatever the bounds. */
  public long trueExtent() {
    return map.trueExtent();
  }

  @Override
  public String toString() {
    return map.name;
  }

  /** The type that the same calls would have made if nothing were aligned, as in external32. */
  TypeMap unaligned() {
    return unaligned == null ? map : unaligned;
  }
}
