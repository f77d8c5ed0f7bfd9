package dev.huddlempi.runtime.value;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one value: a byte for its form, and then its data. The bytes come only from processes of
 * the same user's job, and are never stored.
 */
public final class ValueCodec {
  /** The form whose data is a stream of Java serialization. */
  public static final int SERIALIZED = 0;

  private static final int NULL = 1;
  private static final int INT = 2;
  private static final int LONG = 3;
  private static final int DOUBLE = 4;
  private static final int STRING = 5;
  private static final int RECORD = 6;
  private static final int RECORDS = 7;

  /** {@code writeUTF} takes 65,535 bytes, and up to 3 for a char. */
  private static final int LONGEST_SHORT_STRING = 65_535 / 3;

  /** Records are packed in batches of about this size, which stay in the processor's cache. */
  private static final int BATCH_BYTES = 8 * 1024;

  private ValueCodec() {}

  /** Within a serialized value, stands for a record of primitives or an array of them. */
  private static final class PackedRecords implements java.io.Serializable {
    private static final long serialVersionUID = 1;

    final byte[] bytes;

    PackedRecords(byte[] bytes) {
      this.bytes = bytes;
    }
  }

  /** Also takes the records of primitives that are not Serializable. */
  private static final class ProgramOutput extends ObjectOutputStream {
    private final Consumer<Class<?>> classes;

    ProgramOutput(OutputStream out, Consumer<Class<?>> classes) throws IOException {
      super(out);
      this.classes = classes;
      enableReplaceObject(true);
    }

    @Override
    protected void annotateClass(Class<?> type) {
      classes.accept(type);
    }

    @Override
    protected Object replaceObject(Object part) throws IOException {
      Class<?> type =
          part instanceof Record[] ? part.getClass().getComponentType() : part.getClass();
      if (java.io.Serializable.class.isAssignableFrom(type) || RecordLayout.of(type) == null) {
        return part;
      }
      classes.accept(type);
      return new PackedRecords(encode(part));
    }
  }

  /** Finds classes as the program does, which may have a class loader of its own. */
  private static final class ProgramObjects extends ObjectInputStream {
    private final ClassLoader loader;

    ProgramObjects(InputStream in, ClassLoader loader) throws IOException {
      super(in);
      this.loader = loader;
      enableResolveObject(true);
    }

    @Override
    protected @Nullable Object resolveObject(Object read) throws IOException {
      return read instanceof PackedRecords packed ? decode(packed.bytes, loader) : read;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type)
        throws IOException, ClassNotFoundException {
      try {
        return Class.forName(type.getName(), false, loader);
      } catch (ClassNotFoundException primitiveOrElsewhere) {
        return super.resolveClass(type);
      }
    }
  }

  public static byte[] encode(@Nullable Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    encode(value, bytes);
    return bytes.toByteArray();
  }

  public static void encode(@Nullable Object value, OutputStream stream) throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    if (value == null) {
      out.write(NULL);
    } else if (value instanceof Integer number) {
      out.write(INT);
      out.writeInt(number);
    } else if (value instanceof Long number) {
      out.write(LONG);
      out.writeLong(number);
    } else if (value instanceof Double number) {
      out.write(DOUBLE);
      out.writeLong(Double.doubleToRawLongBits(number));
    } else if (value instanceof String text && text.length() <= LONGEST_SHORT_STRING) {
      out.write(STRING);
      out.writeUTF(text);
    } else if (RecordLayout.of(value.getClass()) != null) {
      out.write(RECORD);
      writeRecords(value.getClass(), new Object[] {value}, out);
    } else if (RecordLayout.of(value.getClass().getComponentType()) != null) {
      out.write(RECORDS);
      writeRecords(value.getClass().getComponentType(), (Object[]) value, out);
    } else {
      serialize(value, stream, type -> {});
    }
    out.close();
  }

  /** Encodes by Java serialization, and tells of each class that the decoder will need. */
  public static void serialize(Object value, OutputStream out, Consumer<Class<?>> classes)
      throws IOException {
    out.write(SERIALIZED);
    ObjectOutputStream objects = new ProgramOutput(out, classes);
    objects.writeObject(value);
    objects.flush();
  }

  private static void writeRecords(Class<?> type, @Nullable Object[] records, DataOutputStream out)
      throws IOException {
    RecordLayout layout = Objects.requireNonNull(RecordLayout.of(type));
    out.writeUTF(type.getName());
    out.writeInt(records.length);
    ByteBuffer batch = batchFor(layout, records.length);
    for (int next = 0; next < records.length; ) {
      batch.clear();
      while (batch.hasRemaining() && next < records.length) {
        layout.write(records[next++], batch);
      }
      out.write(batch.array(), batch.arrayOffset(), batch.position());
    }
  }

  private static ByteBuffer batchFor(RecordLayout layout, int count) {
    return ByteBuffer.allocate(layout.bytes() * Math.min(count, 1 + BATCH_BYTES / layout.bytes()))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Finds classes through this thread's context loader. */
  public static @Nullable Object decode(byte[] bytes) throws IOException {
    return decode(bytes, Thread.currentThread().getContextClassLoader());
  }

  public static @Nullable Object decode(byte[] bytes, ClassLoader loader) throws IOException {
    return decode(new ByteArrayInputStream(bytes), loader);
  }

  public static @Nullable Object decode(InputStream stream, ClassLoader loader) throws IOException {
    try (DataInputStream in = new DataInputStream(stream)) {
      return switch (in.read()) {
        case NULL -> null;
        case INT -> in.readInt();
        case LONG -> in.readLong();
        case DOUBLE -> in.readDouble();
        case STRING -> in.readUTF();
        case RECORD -> readRecords(in, loader)[0];
        case RECORDS -> readRecords(in, loader);
        case SERIALIZED -> new ProgramObjects(stream, loader).readObject();
        default -> throw new StreamCorruptedException("it was encoded with another codec");
      };
    } catch (ClassNotFoundException missing) {
      throw new IOException(missing);
    }
  }

  private static @Nullable Object[] readRecords(DataInputStream in, ClassLoader loader)
      throws IOException, ClassNotFoundException {
    Class<?> type = Class.forName(in.readUTF(), false, loader);
    RecordLayout layout = RecordLayout.of(type);
    if (layout == null) {
      throw new IOException("here, " + type.getName() + " is not a record of primitives");
    }
    @Nullable Object[] records = (Object[]) Array.newInstance(type, in.readInt());
    ByteBuffer batch = batchFor(layout, records.length);
    for (int next = 0; next < records.length; ) {
      int count = Math.min(records.length - next, batch.capacity() / layout.bytes());
      batch.clear();
      in.readFully(batch.array(), batch.arrayOffset(), count * layout.bytes());
      for (int i = 0; i < count; i++) {
        records[next++] = layout.read(batch);
      }
    }
    return records;
  }
}
