package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.dialect.RawBuffers;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Selects elements of one array. Its size, extent and bounds count elements, never bytes. */
public abstract class Datatype {
  public int baseType;

  final BaseType base;
  final TypeBounds bounds;
  final dev.huddlempi.Datatype api;

  /** The type that MAXLOC and MINLOC use. Other operations treat a pair as two elements. */
  final dev.huddlempi.Datatype asPairs;

  /** Whether this is a basic or a pair type, whose items follow each other without gaps. */
  final boolean predefined;

  private final int size;

  /** Only {@code --check} requires this, because MPJ Express accepts a type without a commit. */
  private boolean committed;

  private Datatype(
      BaseType base,
      TypeBounds bounds,
      dev.huddlempi.Datatype api,
      dev.huddlempi.Datatype asPairs,
      boolean predefined) {
    this.base = base;
    this.bounds = bounds;
    this.api = api;
    this.asPairs = asPairs;
    this.predefined = predefined;
    committed = predefined;
    baseType = base.code;
    size = TypeBounds.toInt(api.size() >> base.shift);
  }

  private static Datatype of(
      BaseType base,
      TypeBounds bounds,
      dev.huddlempi.Datatype api,
      dev.huddlempi.Datatype asPairs,
      boolean predefined) {
    return new Datatype(base, bounds, api, asPairs, predefined) {};
  }

  static Datatype basic(BaseType base) {
    return of(base, TypeBounds.ofElements(1), base.api, base.api, true);
  }

  static Datatype pair(BaseType base, dev.huddlempi.Datatype pair) {
    return of(
        base, TypeBounds.ofElements(2), base.api.contiguous(2).named(pair.name()), pair, true);
  }

  static Datatype marker(TypeBounds bounds) {
    return derived(BaseType.NONE, BaseType.NONE.api.contiguous(0), bounds);
  }

  static Datatype derived(BaseType base, dev.huddlempi.Datatype data, TypeBounds bounds) {
    dev.huddlempi.Datatype api =
        data.resized((long) bounds.lower() << base.shift, (long) bounds.extent() << base.shift);
    return of(base, bounds, api, api, false);
  }

  public static Datatype Contiguous(int count, Datatype oldtype) throws MPIException {
    return Vector(count, 1, 1, oldtype);
  }

  /** The stride counts extents of the old type. */
  public static Datatype Vector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    return DerivedTypes.strided(
        count, blocklength, (long) stride * nonNull(oldtype).Extent(), oldtype);
  }

  /** The stride counts array elements. */
  public static Datatype Hvector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    return DerivedTypes.strided(count, blocklength, stride, oldtype);
  }

  /** The displacements count extents of the old type. */
  public static Datatype Indexed(int[] blocklengths, int[] displacements, Datatype oldtype)
      throws MPIException {
    return DerivedTypes.indexed(blocklengths, displacements, nonNull(oldtype).Extent(), oldtype);
  }

  /** The displacements count array elements. */
  public static Datatype Hindexed(int[] blocklengths, int[] displacements, Datatype oldtype)
      throws MPIException {
    return DerivedTypes.indexed(blocklengths, displacements, 1, oldtype);
  }

  /** The types share one base type, apart from {@link MPI#LB} and {@link MPI#UB}. */
  public static Datatype Struct(int[] blocklengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return DerivedTypes.struct(blocklengths, displacements, types);
  }

  public int getType() {
    return base.code;
  }

  /** The bytes of data in one item; 0 for objects. */
  public int getByteSize() {
    return base.primitiveArray == null ? 0 : (int) Math.min(api.size(), Integer.MAX_VALUE);
  }

  public int Size() throws MPIException {
    return size;
  }

  public int Extent() throws MPIException {
    return bounds.extent();
  }

  public int Lb() throws MPIException {
    return bounds.lower();
  }

  public int Ub() throws MPIException {
    return bounds.upper();
  }

  public void Commit() throws MPIException {
    committed = true;
  }

  public void free() {
    committed = predefined;
  }

  /** In MPJ Express's API. Unless it is empty, the JVM queues every instance for finalization. */
  @Override
  @SuppressWarnings({"deprecation", "removal", "Finalize"})
  public void finalize() throws MPIException {}

  static Datatype nonNull(@Nullable Datatype type) {
    return MpjErrors.nonNull(type, "a datatype");
  }

  /** Under {@code --check}, ends the job if this type is not committed. */
  final void checkCommitted() {
    if (!committed) {
      Extensions.tolerate(
          "was given a datatype that is not committed, or has been freed. Call Commit() before its first use, and free() after its last.");
    }
  }

  /** Whether a buffer is a primitive array of this base type. It also checks the commit. */
  final boolean isArrayOfBase(@Nullable Object buffer) {
    checkCommitted();
    return buffer != null && buffer.getClass() == base.primitiveArray;
  }

  /** A view of {@code count} items of a primitive array, from an offset in elements. */
  final Buf view(@Nullable Object array, long offset, long count) {
    return view(array, offset, count, api);
  }

  final Buf view(@Nullable Object array, long offset, long count, dev.huddlempi.Datatype seenAs) {
    if (!isArrayOfBase(array)) {
      checkEmpty(array, count);
      return RawBuffers.view(null, 0, 0, seenAs);
    }
    return RawBuffers.view(array, bytesTo(offset), count, seenAs);
  }

  private void checkEmpty(@Nullable Object array, long count) {
    if (base != BaseType.NONE && (array != null || count != 0)) {
      throw base.wrongBuffer(array);
    }
  }

  /**
   * The view for a receive, cut off at the end of the array. MPJ Express does not check the count,
   * so existing programs pass counts that are too large.
   */
  final Buf receiveView(@Nullable Object array, int offset, int count) {
    return view(
        array,
        offset,
        array != null && isArrayOfBase(array) ? countThatFits(array, offset, count) : count);
  }

  final long bytesTo(long element) {
    return element << base.shift;
  }

  final int countThatFits(Object array, int offset, int count) {
    int length = Array.getLength(array);
    return predefined && (long) count * size <= length - offset
        ? count
        : itemsWithin(length, offset, count);
  }

  /**
   * The number of items, up to {@code count}, that fit the array. If no shorter count would be
   * valid either, it returns {@code count}, so that making the view reports the error.
   */
  private int itemsWithin(int length, int offset, int count) {
    if (offset < 0 || offset > length || size == 0 || api.extent() <= 0) {
      return count;
    }
    long spare = bytesTo(length - offset) - api.trueLowerBound() - api.trueExtent();
    long items = spare < 0 ? 0 : spare / api.extent() + 1;
    if (items >= count || (items == 0 && offset < length)) {
      return count;
    }
    Extensions.tolerate(
        "was given a count of %s for an array that holds %s from offset %s. Pass the count that fits.",
        count, items, offset);
    return (int) items;
  }
}
