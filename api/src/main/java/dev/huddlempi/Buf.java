package dev.huddlempi;

import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.TypeMatch;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.datatype.External32;
import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.datatype.TypeBuilder;
import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Data to send, or room to receive into: a view of arrays or NIO buffers that knows its type and
 * count. A view is immutable, copies nothing, and can be kept and reused.
 *
 * <p>Of an NIO buffer it takes the part from position to limit, as they are now. A two-dimensional
 * array is the elements of its rows, one row after another: the rows that it has when the data is
 * copied. A view of null stands for a buffer that this rank does not use, and so does any view of
 * that view.
 */
public final class Buf {
  /** In a collective, says that this rank's own data already lies in the other buffer. */
  public static final Buf IN_PLACE = new Buf(Regions.EMPTY, Datatype.BYTE, 0, 0);

  /** No data. */
  public static final Buf EMPTY = new Buf(Regions.EMPTY, Datatype.BYTE, 0, 0);

  static final int READ_ONLY = 1;
  private static final int FOREIGN_ORDER = 2;

  /** The buffer was made from null, so this rank does not use it. */
  private static final int ABSENT = 4;

  private final Region region;
  private final Datatype type;
  private final long count;
  private final int traits;

  Buf(Region region, Datatype type, long count, int traits) {
    this.region = region;
    this.type = type;
    this.count = count;
    this.traits = traits;
  }

  public static Buf of(byte @Nullable [] array) {
    return array == null
        ? absent(Datatype.BYTE)
        : new Buf(Regions.of(array), Datatype.BYTE, array.length, 0);
  }

  public static Buf of(short @Nullable [] array) {
    return array == null
        ? absent(Datatype.SHORT)
        : new Buf(Regions.ofArray(array), Datatype.SHORT, array.length, 0);
  }

  public static Buf of(int @Nullable [] array) {
    return array == null
        ? absent(Datatype.INT)
        : new Buf(Regions.of(array), Datatype.INT, array.length, 0);
  }

  public static Buf of(long @Nullable [] array) {
    return array == null
        ? absent(Datatype.LONG)
        : new Buf(Regions.of(array), Datatype.LONG, array.length, 0);
  }

  public static Buf of(float @Nullable [] array) {
    return array == null
        ? absent(Datatype.FLOAT)
        : new Buf(Regions.ofArray(array), Datatype.FLOAT, array.length, 0);
  }

  public static Buf of(double @Nullable [] array) {
    return array == null
        ? absent(Datatype.DOUBLE)
        : new Buf(Regions.of(array), Datatype.DOUBLE, array.length, 0);
  }

  public static Buf of(char @Nullable [] array) {
    return array == null
        ? absent(Datatype.CHAR)
        : new Buf(Regions.ofArray(array), Datatype.CHAR, array.length, 0);
  }

  public static Buf of(boolean @Nullable [] array) {
    return array == null
        ? absent(Datatype.BOOLEAN)
        : new Buf(Regions.ofArray(array), Datatype.BOOLEAN, array.length, 0);
  }

  public static Buf of(byte @Nullable [][] rows) {
    return rows(rows, Datatype.BYTE);
  }

  public static Buf of(short @Nullable [][] rows) {
    return rows(rows, Datatype.SHORT);
  }

  public static Buf of(int @Nullable [][] rows) {
    return rows(rows, Datatype.INT);
  }

  public static Buf of(long @Nullable [][] rows) {
    return rows(rows, Datatype.LONG);
  }

  public static Buf of(float @Nullable [][] rows) {
    return rows(rows, Datatype.FLOAT);
  }

  public static Buf of(double @Nullable [][] rows) {
    return rows(rows, Datatype.DOUBLE);
  }

  public static Buf of(char @Nullable [][] rows) {
    return rows(rows, Datatype.CHAR);
  }

  public static Buf of(boolean @Nullable [][] rows) {
    return rows(rows, Datatype.BOOLEAN);
  }

  public static Buf of(@Nullable ShortBuffer buffer) {
    return buffer == null ? absent(Datatype.SHORT) : ofNio(buffer, Datatype.SHORT, buffer.order());
  }

  public static Buf of(@Nullable IntBuffer buffer) {
    return buffer == null ? absent(Datatype.INT) : ofNio(buffer, Datatype.INT, buffer.order());
  }

  public static Buf of(@Nullable LongBuffer buffer) {
    return buffer == null ? absent(Datatype.LONG) : ofNio(buffer, Datatype.LONG, buffer.order());
  }

  public static Buf of(@Nullable FloatBuffer buffer) {
    return buffer == null ? absent(Datatype.FLOAT) : ofNio(buffer, Datatype.FLOAT, buffer.order());
  }

  public static Buf of(@Nullable DoubleBuffer buffer) {
    return buffer == null
        ? absent(Datatype.DOUBLE)
        : ofNio(buffer, Datatype.DOUBLE, buffer.order());
  }

  public static Buf of(@Nullable CharBuffer buffer) {
    return buffer == null ? absent(Datatype.CHAR) : ofNio(buffer, Datatype.CHAR, buffer.order());
  }

  public static Buf of(@Nullable ByteBuffer buffer) {
    return buffer == null ? absent(Datatype.BYTE) : ofNio(buffer, Datatype.BYTE, buffer.order());
  }

  private static Buf ofNio(Buffer buffer, Datatype type, ByteOrder order) {
    int traits =
        (buffer.isReadOnly() ? READ_ONLY : 0)
            | (order == ByteOrder.nativeOrder() ? 0 : FOREIGN_ORDER);
    Buf whole = new Buf(TypedRegion.memoryOf(buffer), type, buffer.capacity(), traits);
    whole.requireNativeOrder(type);
    return whole.slice(buffer.position(), buffer.remaining());
  }

  private static Buf rows(Object @Nullable [] rows, Datatype type) {
    if (rows == null) {
      return absent(type);
    }
    int missing = Arrays.asList(rows).indexOf(null);
    if (missing >= 0) {
      throw ErrorKind.BUFFER.error("was given an array whose row " + missing + " is null.");
    }
    Region memory = Regions.ofRows(rows, (int) type.size());
    return new Buf(memory, type, memory.bytes() / type.size(), 0);
  }

  private static Buf absent(Datatype type) {
    return new Buf(Regions.EMPTY, type, 0, ABSENT);
  }

  /**
   * Separate buffers as one, in place of MPI_BOTTOM and absolute addresses. If their types differ,
   * the result is one item of a struct type.
   */
  public static Buf join(Buf... parts) {
    List<Region> regions = new ArrayList<>();
    TypeBuilder struct = new TypeBuilder("struct");
    long position = 0;
    long items = 0;
    int traits = 0;
    boolean alike = parts.length > 0;
    for (Buf part : parts) {
      regions.add(part.region);
      struct.add(part.type.map.packed(), part.count, position, 1, 0, 1);
      position += part.bytes();
      items += part.count;
      traits |= part.traits;
      alike &= part.type == parts[0].type;
    }
    return new Buf(
        Region.join(regions),
        alike ? parts[0].type : new Datatype(struct.build()),
        alike ? items : 1,
        traits);
  }

  /** {@code length} items, from item {@code offset} on. */
  public Buf slice(long offset, long length) {
    if (isAbsent()) {
      return this;
    }
    ErrorKind.COUNT.checkNotNegative("a count", length);
    ErrorKind.BUFFER.checkNotNegative("an offset", offset);
    if (length > count - offset) {
      throw ErrorKind.BUFFER.error(
          "needs %s from offset %s, but the buffer holds %s."
              .formatted(type.map.quantity(length), offset, count));
    }
    return new Buf(region.slice(offset * type.size(), length * type.size()), type, length, traits);
  }

  /** All items from item {@code offset} on. */
  public Buf from(long offset) {
    if (isAbsent()) {
      return this;
    }
    ErrorKind.BUFFER.checkInRange("offset", offset, count + 1);
    return slice(offset, count - offset);
  }

  /** {@code blocks} blocks of {@code blockLength} items, which start {@code stride} items apart. */
  public Buf strided(long blocks, long blockLength, long stride) {
    if (isAbsent()) {
      return this;
    }
    TypeMap vector = new Datatype(type.map.packed()).vector(blocks, blockLength, stride).map;
    return new Buf(vector.select(region, 1, 0), type, blocks * blockLength, traits);
  }

  /** This memory as items of another type, as many as fit. */
  public Buf as(Datatype newType) {
    long room = bytes() - newType.trueLowerBound() - newType.trueExtent();
    long fitting =
        room < 0 || newType.size() == 0
            ? 0
            : newType.extent() > 0 ? room / newType.extent() + 1 : 1;
    return as(newType, fitting);
  }

  /** This memory as {@code items} items of another type. Bytes can be seen as any type. */
  public Buf as(Datatype newType, long items) {
    return as(newType, items, 0);
  }

  /** The same, with the first new item's origin at one of the present items. */
  public Buf as(Datatype newType, long items, long origin) {
    if (isAbsent()) {
      return absent(newType);
    }
    Primitive held = type.map.signature.primitive;
    if (held != Primitive.BYTE && held != newType.map.signature.primitive) {
      throw ErrorKind.TYPE.error(
          "cannot see a buffer of %s as %s. Use an array of the type's own elements, or bytes."
              .formatted(type, newType));
    }
    requireNativeOrder(newType);
    ErrorKind.BUFFER.checkInRange("origin", origin, count + 1);
    return new Buf(newType.map.select(region, items, origin * type.size()), newType, items, traits);
  }

  private void requireNativeOrder(Datatype seenAs) {
    if ((traits & FOREIGN_ORDER) != 0 && seenAs.map.signature.alignment > 1) {
      throw ErrorKind.BUFFER.error(
          ("was given a buffer of %s that is not in this machine's byte order. Call"
                  + " order(ByteOrder.nativeOrder()) on its ByteBuffer before filling it.")
              .formatted(seenAs));
    }
  }

  public Datatype type() {
    return type;
  }

  /** The number of items. */
  public long count() {
    return count;
  }

  /** The size of the data when packed. */
  public long bytes() {
    return region.bytes();
  }

  /** Copies the data, without gaps, into a buffer at a byte position; returns the next position. */
  public long pack(Buf packed, long position) {
    Region.copy(region(), 0, packed.writable(), packed.checkRange(position, bytes()), bytes());
    return position + bytes();
  }

  /** Fills this buffer from packed data at a byte position; returns the position after it. */
  public long unpack(Buf packed, long position) {
    Region.copy(packed.region(), packed.checkRange(position, bytes()), writable(), 0, bytes());
    return position + bytes();
  }

  /** A {@link #pack} into external32, which every machine and every MPI reads alike: big-endian. */
  public long packExternal(Buf packed, long position) {
    Region room = packed.writable().slice(packed.checkRange(position, bytes()), bytes());
    External32.convert(type.map, region(), room);
    return position + bytes();
  }

  public long unpackExternal(Buf packed, long position) {
    Region data = packed.region().slice(packed.checkRange(position, bytes()), bytes());
    External32.convert(type.map, data, writable());
    return position + bytes();
  }

  private long checkRange(long position, long length) {
    ErrorKind.ARG.checkNotNegative("a position", position);
    if (length > bytes() - position) {
      throw ErrorKind.TRUNCATE.error(
          "needs %s bytes from position %s, but the packed buffer holds %s."
              .formatted(length, position, bytes()));
    }
    return position;
  }

  @Override
  public String toString() {
    return isAbsent() ? "null" : type.map.quantity(count);
  }

  boolean isAbsent() {
    return (traits & ABSENT) != 0;
  }

  Region region() {
    if (this == IN_PLACE || (traits & ABSENT) != 0 || !region.isContiguous()) {
      checkUsable();
    }
    return region;
  }

  void checkUsable() {
    String defect =
        this == IN_PLACE
            ? "IN_PLACE, which only collectives take."
            : isAbsent() ? "null for a buffer that this rank needs." : region.defect();
    if (defect != null) {
      throw ErrorKind.BUFFER.error("was given " + defect);
    }
  }

  /** Whether any call can use the memory as it is. */
  boolean isPlain() {
    return (traits & (READ_ONLY | ABSENT)) == 0
        && this != IN_PLACE
        && (region.isContiguous() || region.defect() == null);
  }

  /** The memory, unchecked: for a buffer that {@link #isPlain}, or that has been checked before. */
  Region memory() {
    return region;
  }

  /** The memory, for a call that writes to it. */
  Region writable() {
    if ((traits & READ_ONLY) != 0) {
      throw ErrorKind.BUFFER.error("has to write to its buffer, which is read-only.");
    }
    return region();
  }

  /** The same, with an error that goes to a communicator's handler. */
  Region writable(CommunicatorState comm) {
    try {
      return writable();
    } catch (MpiException unfit) {
      throw comm.report(unfit);
    }
  }

  TypedRegion typed() {
    return new TypedRegion(region, type.map, count);
  }

  long stamp() {
    return Checking.ON ? TypeMatch.stamp(typed()) : type.map.stamp;
  }
}
