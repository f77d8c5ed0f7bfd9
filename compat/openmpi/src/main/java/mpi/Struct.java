package mpi;

import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.runtime.error.JobFailure;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record laid out in bytes. A subclass adds its fields in initializers, each right after the last
 * and without alignment, and reads and writes them through its own subclass of {@link Data}.
 */
@SuppressWarnings({"TypeParameterUnusedInFormals", "ClassCanBeStatic"}) // Open MPI's signatures
public abstract class Struct {
  private record Field(Datatype type, int length, int offset) {}

  private final List<Field> fields = new ArrayList<>();
  private int end;
  private @Nullable Datatype type;

  public Struct() {}

  /** For the accessors of the predefined pair types, such as {@link Int2}. */
  Struct(Datatype type) {
    this.type = type;
  }

  /** In bytes. */
  public final int getExtent() throws MPIException {
    return getType().getExtent();
  }

  /** Builds and commits the datatype on first use. After that no field can be added. */
  public final synchronized Datatype getType() throws MPIException {
    if (type == null) {
      type =
          Datatype.createStruct(
              fields.stream().mapToInt(Field::length).toArray(),
              fields.stream().mapToInt(Field::offset).toArray(),
              fields.stream().map(Field::type).toArray(Datatype[]::new));
      type.commit();
      // The datatype belongs to this struct, which has no way to be freed.
      Extensions.forget(type);
    }
    return type;
  }

  protected abstract Data newData();

  public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
    return getData(buffer, 0);
  }

  public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
    return dataAt(buffer, Math.multiplyExact(index, getExtent()));
  }

  public final <T extends Data> T getData(byte[] array) throws MPIException {
    return getData(array, 0);
  }

  public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
    return getData(ByteBuffer.wrap(array).order(ByteOrder.nativeOrder()), index);
  }

  @SuppressWarnings("unchecked") // the caller names the class that its newData() returns
  private <T extends Data> T dataAt(ByteBuffer memory, int start) {
    Data data = newData();
    data.memory = memory;
    data.start = start;
    return (T) data;
  }

  /** Sets the byte offset at which the next field starts. */
  public final Struct setOffset(int offset) {
    if (offset < end) {
      throw new IllegalArgumentException(
          JobFailure.describe("was given offset " + offset + "; it must be " + end + " or more."));
    }
    end = offset;
    return this;
  }

  public final int addByte() {
    return addByte(1);
  }

  public final int addByte(int length) {
    return add(MPI.BYTE, length);
  }

  public final int addChar() {
    return addChar(1);
  }

  public final int addChar(int length) {
    return add(MPI.CHAR, length);
  }

  public final int addShort() {
    return addShort(1);
  }

  public final int addShort(int length) {
    return add(MPI.SHORT, length);
  }

  public final int addInt() {
    return addInt(1);
  }

  public final int addInt(int length) {
    return add(MPI.INT, length);
  }

  public final int addLong() {
    return addLong(1);
  }

  public final int addLong(int length) {
    return add(MPI.LONG, length);
  }

  public final int addFloat() {
    return addFloat(1);
  }

  public final int addFloat(int length) {
    return add(MPI.FLOAT, length);
  }

  public final int addDouble() {
    return addDouble(1);
  }

  public final int addDouble(int length) {
    return add(MPI.DOUBLE, length);
  }

  public final int addStruct(Struct struct) throws MPIException {
    return addStruct(struct, 1);
  }

  public final int addStruct(Struct struct, int length) throws MPIException {
    return add(struct.getType(), length);
  }

  public final int addData(Datatype type) throws MPIException {
    return addData(type, 1);
  }

  public final int addData(Datatype type, int length) throws MPIException {
    type.check();
    return add(type, length);
  }

  private int add(Datatype member, int length) {
    if (type != null) {
      throw new AssertionError(JobFailure.describe("comes after the struct's datatype was built."));
    }
    int offset = end;
    fields.add(new Field(member, length, offset));
    end = offsetOf(member, offset, length);
    return offset;
  }

  private static int offsetOf(Datatype member, int field, int index) {
    return Math.toIntExact(field + index * member.api.extent());
  }

  /** One item in a buffer. A {@code field} is the offset that addInt or the like returned. */
  public abstract class Data {
    @SuppressWarnings("NullAway.Init") // set before the program gets the view
    private ByteBuffer memory;

    private int start;

    /** A buffer that starts at this item. */
    public final ByteBuffer getBuffer() {
      return bufferAt(0);
    }

    protected final byte getByte(int field) {
      return getByte(field, 0);
    }

    protected final byte getByte(int field, int index) {
      return memory.get(start + field + index);
    }

    protected final void putByte(int field, byte v) {
      putByte(field, 0, v);
    }

    protected final void putByte(int field, int index, byte v) {
      memory.put(start + field + index, v);
    }

    protected final char getChar(int field) {
      return getChar(field, 0);
    }

    protected final char getChar(int field, int index) {
      return memory.getChar(start + field + index * Character.BYTES);
    }

    protected final void putChar(int field, char v) {
      putChar(field, 0, v);
    }

    protected final void putChar(int field, int index, char v) {
      memory.putChar(start + field + index * Character.BYTES, v);
    }

    protected final short getShort(int field) {
      return getShort(field, 0);
    }

    protected final short getShort(int field, int index) {
      return memory.getShort(start + field + index * Short.BYTES);
    }

    protected final void putShort(int field, short v) {
      putShort(field, 0, v);
    }

    protected final void putShort(int field, int index, short v) {
      memory.putShort(start + field + index * Short.BYTES, v);
    }

    protected final int getInt(int field) {
      return getInt(field, 0);
    }

    protected final int getInt(int field, int index) {
      return memory.getInt(start + field + index * Integer.BYTES);
    }

    protected final void putInt(int field, int v) {
      putInt(field, 0, v);
    }

    protected final void putInt(int field, int index, int v) {
      memory.putInt(start + field + index * Integer.BYTES, v);
    }

    protected final long getLong(int field) {
      return getLong(field, 0);
    }

    protected final long getLong(int field, int index) {
      return memory.getLong(start + field + index * Long.BYTES);
    }

    protected final void putLong(int field, long v) {
      putLong(field, 0, v);
    }

    protected final void putLong(int field, int index, long v) {
      memory.putLong(start + field + index * Long.BYTES, v);
    }

    protected final float getFloat(int field) {
      return getFloat(field, 0);
    }

    protected final float getFloat(int field, int index) {
      return memory.getFloat(start + field + index * Float.BYTES);
    }

    protected final void putFloat(int field, float v) {
      putFloat(field, 0, v);
    }

    protected final void putFloat(int field, int index, float v) {
      memory.putFloat(start + field + index * Float.BYTES, v);
    }

    protected final double getDouble(int field) {
      return getDouble(field, 0);
    }

    protected final double getDouble(int field, int index) {
      return memory.getDouble(start + field + index * Double.BYTES);
    }

    protected final void putDouble(int field, double v) {
      putDouble(field, 0, v);
    }

    protected final void putDouble(int field, int index, double v) {
      memory.putDouble(start + field + index * Double.BYTES, v);
    }

    protected final <S extends Struct, D extends Data> D getData(S struct, int field) {
      return getData(struct, field, 0);
    }

    protected final <S extends Struct, D extends Data> D getData(S struct, int field, int index) {
      Struct nested = struct;
      try {
        return nested.dataAt(memory, start + offsetOf(nested.getType(), field, index));
      } catch (MPIException error) {
        throw Errors.unchecked(error);
      }
    }

    protected final ByteBuffer getBuffer(Datatype type, int field) {
      return bufferAt(field);
    }

    protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
      type.check();
      return bufferAt(offsetOf(type, field, index));
    }

    private ByteBuffer bufferAt(int offset) {
      return memory.duplicate().clear().position(start + offset).slice().order(memory.order());
    }
  }
}
