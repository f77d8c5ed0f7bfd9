package dev.huddlempi.runtime.value;

import static java.lang.invoke.MethodHandles.empty;
import static java.lang.invoke.MethodHandles.explicitCastArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.huddlempi.runtime.datatype.Primitive;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The packed form of a record whose components are primitives or other such records: a byte that is
 * 0 for null, and then the components in order, without gaps. Method handles read and write it,
 * since the JIT compiles them like code that was written for the record.
 *
 * @param writer takes a ByteBuffer and the value
 * @param reader takes a ByteBuffer, and returns the value
 */
record RecordLayout(int bytes, MethodHandle writer, MethodHandle reader) {
  /** A method handle takes 254 slots of arguments, and a long or a double needs two. */
  private static final int MAX_COMPONENTS = 126;

  private static final ClassValue<Optional<RecordLayout>> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected Optional<RecordLayout> computeValue(Class<?> type) {
          try {
            RecordLayout layout = ofRecord(type, Set.of());
            return Optional.ofNullable(layout == null ? null : layout.as(Object.class));
          } catch (ReflectiveOperationException e) {
            throw new LinkageError(type + " lacks a member that every record has", e);
          }
        }
      };

  /** Null unless the class is such a record. */
  static @Nullable RecordLayout of(@Nullable Class<?> type) {
    return type == null || !type.isRecord() ? null : LAYOUTS.get(type).orElse(null);
  }

  void write(@Nullable Object value, ByteBuffer out) throws IOException {
    try {
      writer.invokeExact(out, value);
    } catch (Throwable thrown) {
      throw failure(thrown);
    }
  }

  /** Makes the record with its canonical constructor, as Java serialization does. */
  @Nullable Object read(ByteBuffer in) throws IOException {
    try {
      return (Object) reader.invokeExact(in);
    } catch (Throwable thrown) {
      throw failure(thrown);
    }
  }

  private static IOException failure(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return new IOException(thrown);
  }

  private RecordLayout as(Class<?> type) {
    return new RecordLayout(
        bytes,
        writer.asType(methodType(void.class, ByteBuffer.class, type)),
        reader.asType(methodType(type, ByteBuffer.class)));
  }

  private static RecordLayout ofPrimitive(Primitive primitive) throws ReflectiveOperationException {
    Class<?> stored = primitive == Primitive.BOOLEAN ? byte.class : primitive.type;
    String name =
        stored == byte.class
            ? ""
            : Character.toUpperCase(stored.getName().charAt(0)) + stored.getName().substring(1);
    return new RecordLayout(
        primitive.bytes,
        explicitCastArguments(
            lookup()
                .findVirtual(ByteBuffer.class, "put" + name, methodType(ByteBuffer.class, stored)),
            methodType(void.class, ByteBuffer.class, primitive.type)),
        explicitCastArguments(
            lookup().findVirtual(ByteBuffer.class, "get" + name, methodType(stored)),
            methodType(primitive.type, ByteBuffer.class)));
  }

  /** A record that contains itself has no fixed size, so the {@code outer} records are refused. */
  private static @Nullable RecordLayout ofRecord(Class<?> type, Set<Class<?>> outer)
      throws ReflectiveOperationException {
    if (!type.isRecord()
        || outer.contains(type)
        || customisesSerialization(type)
        || type.getRecordComponents().length > MAX_COMPONENTS) {
      return null;
    }
    Set<Class<?>> path = new HashSet<>(outer);
    path.add(type);
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] parameters = new Class<?>[components.length];
    MethodHandle[] readers = new MethodHandle[components.length];
    MethodHandle writer = empty(methodType(void.class, ByteBuffer.class, type));
    int bytes = 0;
    // A fold calls its second handle first, so the last component is added first.
    for (int i = components.length - 1; i >= 0; i--) {
      Field field = type.getDeclaredField(components[i].getName());
      Primitive primitive = Primitive.of(field.getType());
      RecordLayout part =
          primitive != null ? ofPrimitive(primitive) : ofRecord(field.getType(), path);
      if (part == null || !field.trySetAccessible()) {
        return null;
      }
      parameters[i] = field.getType();
      readers[i] = part.reader;
      writer =
          foldArguments(writer, filterArguments(part.writer, 1, lookup().unreflectGetter(field)));
      bytes += part.bytes;
    }
    Constructor<?> constructor = type.getDeclaredConstructor(parameters);
    if (!constructor.trySetAccessible()) {
      return null;
    }
    MethodHandle reader =
        permuteArguments(
            filterArguments(lookup().unreflectConstructor(constructor), 0, readers),
            methodType(type, ByteBuffer.class),
            new int[readers.length]);
    return new RecordLayout(bytes, writer, reader).orNull();
  }

  /** Puts the byte for null in front. A null takes the same room as a record. */
  private RecordLayout orNull() throws ReflectiveOperationException {
    MethodHandle writesMark =
        insertArguments(
            lookup()
                .findStatic(
                    RecordLayout.class,
                    "writeMark",
                    methodType(boolean.class, int.class, ByteBuffer.class, Object.class)),
            0,
            bytes);
    MethodHandle readsMark =
        insertArguments(
            lookup()
                .findStatic(
                    RecordLayout.class,
                    "readMark",
                    methodType(boolean.class, int.class, ByteBuffer.class)),
            0,
            bytes);
    return new RecordLayout(
        1 + bytes,
        guardWithTest(
            writesMark.asType(writer.type().changeReturnType(boolean.class)),
            writer,
            empty(writer.type())),
        guardWithTest(readsMark, reader, empty(reader.type())));
  }

  static boolean writeMark(int bytes, ByteBuffer out, @Nullable Object value) {
    out.put((byte) (value == null ? 0 : 1));
    if (value == null) {
      out.put(new byte[bytes]);
    }
    return value != null;
  }

  static boolean readMark(int bytes, ByteBuffer in) {
    boolean present = in.get() != 0;
    if (!present) {
      in.position(in.position() + bytes);
    }
    return present;
  }

  private static boolean customisesSerialization(Class<?> type) {
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals("writeReplace") || method.getName().equals("readResolve")) {
        return true;
      }
    }
    return false;
  }
}
