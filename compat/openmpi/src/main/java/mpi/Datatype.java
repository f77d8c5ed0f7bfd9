package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.runtime.datatype.Primitive;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A datatype. Its factory methods take bytes where C's do, but its size and bounds are returned in
 * elements of the primitive type that it was built from. For structs and pairs that type is byte.
 */
public final class Datatype implements Freeable, Cloneable {
  final dev.huddlempi.Datatype api;

  /** The primitive that this type was built from, and in which its size and bounds are given. */
  final Primitive base;

  /** The array class that calls accept besides byte[], such as int[] for a struct of ints. */
  final Class<?> arrayClass;

  private boolean predefined;
  private boolean committed;
  private boolean freed;
  private String name = "";
  private Attributes attributes = new Attributes(Keyvals.OF_DATATYPES, false);

  private Datatype(dev.huddlempi.Datatype api, Primitive base, Class<?> arrayClass) {
    this.api = api;
    this.base = base;
    this.arrayClass = arrayClass;
  }

  static Datatype predefined(String name, dev.huddlempi.Datatype api, Primitive base) {
    return predefined(name, api, base, base.type.arrayType());
  }

  static Datatype predefined(
      String name, dev.huddlempi.Datatype api, Primitive base, Class<?> arrayClass) {
    Datatype type = new Datatype(api, base, arrayClass);
    type.name = name;
    type.predefined = true;
    type.committed = true;
    return type;
  }

  static Datatype nullHandle() {
    Datatype type = new Datatype(dev.huddlempi.Datatype.BYTE, Primitive.BYTE, byte[].class);
    type.freed = true;
    return type;
  }

  public int getLb() throws MPIException {
    return inElements(api.lowerBound());
  }

  public int getExtent() throws MPIException {
    return inElements(api.extent());
  }

  public int getTrueLb() throws MPIException {
    return inElements(api.trueLowerBound());
  }

  public int getTrueExtent() throws MPIException {
    return inElements(api.trueExtent());
  }

  public int getSize() throws MPIException {
    return inElements(api.size());
  }

  private int inElements(long bytes) throws MPIException {
    check();
    return MPI.intOrUndefined(bytes / base.bytes);
  }

  public void commit() throws MPIException {
    check();
    committed = true;
  }

  @Override
  public void free() throws MPIException {
    check();
    if (predefined) {
      throw Errors.raise(
          Errors.of(ErrorClass.TYPE, "cannot free " + name + ", which is predefined."));
    }
    freed = true;
    committed = false;
    Extensions.forget(this);
  }

  public boolean isNull() {
    return freed;
  }

  @Override
  public Datatype clone() {
    try {
      return dup();
    } catch (MPIException error) {
      throw Errors.unchecked(error);
    }
  }

  public Datatype dup() throws MPIException {
    Datatype duplicate = derive(this, old -> old);
    duplicate.committed = committed;
    duplicate.attributes = attributes.copy();
    return duplicate;
  }

  public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
    return derive(oldType, old -> old.contiguous(count));
  }

  public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return derive(oldType, old -> old.vector(count, blockLength, stride));
  }

  public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return derive(oldType, old -> old.hvector(count, blockLength, stride));
  }

  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return derive(
        oldType,
        old ->
            old.indexed(
                blockLengths,
                ArrayArgs.first(blockLengths.length, displacements, "displacements")));
  }

  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return derive(
        oldType, old -> old.hindexed(blockLengths, offsets(blockLengths.length, displacements)));
  }

  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return Errors.call(() -> struct(blockLengths, displacements, types));
  }

  private static Datatype struct(int[] blockLengths, int[] displacements, Datatype[] types) {
    List<Datatype> members =
        Arrays.stream(ArrayArgs.first(blockLengths.length, types, "datatypes"))
            .map(Datatype::notFreed)
            .toList();
    boolean uniform = members.stream().map(member -> member.arrayClass).distinct().count() == 1;
    dev.huddlempi.Datatype struct =
        dev.huddlempi.Datatype.struct(
            blockLengths,
            offsets(blockLengths.length, displacements),
            members.stream().map(member -> member.api).toArray(dev.huddlempi.Datatype[]::new));
    return Extensions.mustBeFreed(
        new Datatype(struct, Primitive.BYTE, uniform ? members.get(0).arrayClass : byte[].class),
        "datatype");
  }

  public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
    Datatype resized = derive(oldType, old -> old.resized(lb, extent));
    // Open MPI accepts a resized type without a commit if the old type was committed.
    resized.committed = oldType.committed;
    return resized;
  }

  private static long[] offsets(int blocks, int[] displacements) {
    return Arrays.stream(ArrayArgs.first(blocks, displacements, "displacements"))
        .asLongStream()
        .toArray();
  }

  private static Datatype derive(
      Datatype old, Function<dev.huddlempi.Datatype, dev.huddlempi.Datatype> maker)
      throws MPIException {
    return Errors.call(
        () ->
            Extensions.mustBeFreed(
                new Datatype(maker.apply(notFreed(old).api), old.base, old.arrayClass),
                "datatype"));
  }

  public void setName(String name) throws MPIException {
    check();
    this.name = MPI.truncateName(name);
  }

  public String getName() throws MPIException {
    check();
    return name;
  }

  public static int createKeyval() throws MPIException {
    return Errors.call(Keyvals.OF_DATATYPES::create);
  }

  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(() -> Keyvals.OF_DATATYPES.free(keyval));
  }

  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    Errors.run(() -> notFreed(this).attributes.set(keyval, value));
  }

  public @Nullable Object getAttr(int keyval) throws MPIException {
    return Errors.call(() -> notFreed(this).attributes.get(keyval)).orElse(null);
  }

  public void deleteAttr(int keyval) throws MPIException {
    Errors.run(() -> notFreed(this).attributes.delete(keyval));
  }

  /** Passes an error to COMM_WORLD's handler if MPI is not running or this type is freed. */
  void check() throws MPIException {
    Lifecycle.check();
    try {
      notFreed(this);
    } catch (MpiException error) {
      throw Errors.raise(error);
    }
  }

  static Datatype notFreed(@Nullable Datatype type) {
    if (type == null || type.freed) {
      throw Errors.nullHandle(ErrorClass.TYPE, "a datatype");
    }
    return type;
  }

  /**
   * The API's datatype, or null if the type is null or not committed. Fast paths decline a null
   * type, and leave the checking to the general path.
   */
  static dev.huddlempi.@Nullable Datatype ifCommitted(@Nullable Datatype type) {
    return type != null && type.committed ? type.api : null;
  }

  static Datatype committed(@Nullable Datatype type) {
    if (type == null || !type.committed) {
      throw uncommitted(notFreed(type));
    }
    return type;
  }

  private static MpiException uncommitted(Datatype type) {
    return Errors.of(
        ErrorClass.TYPE,
        "was given a datatype ("
            + type.api
            + ") that is not committed. Call commit() on it first.");
  }
}
