package dev.huddlempi;

import dev.huddlempi.runtime.check.CallSiteFile;
import dev.huddlempi.runtime.communicator.EncodedObjects;
import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The messages that are values. A primitive, an array of primitives or a string travels as plain
 * data, so it also matches a {@link Buf}. Any other value travels as an object.
 */
final class ValueMessages {

  private ValueMessages() {}

  static void send(Communicator comm, @Nullable Object value, int to, int tag) {
    Buf data = value == null ? null : asPlainData(value);
    if (data != null) {
      comm.send(data, to, tag);
    } else {
      comm.objects().send(value, to, tag);
    }
  }

  private static @Nullable Buf asPlainData(Object value) {
    if (value instanceof Buf buf) {
      return buf;
    }
    Primitive element = elementOf(value.getClass());
    if (element == null) {
      return null;
    }
    if (value instanceof String text) {
      return Buf.of(text.toCharArray());
    }
    if (value.getClass().isArray()) {
      return viewOf(value, element);
    }
    Object holder = Array.newInstance(element.type, 1);
    Array.set(holder, 0, value);
    return viewOf(holder, element);
  }

  /** What the values of a class consist of; null unless they travel as plain data. */
  private static @Nullable Primitive elementOf(Class<?> type) {
    if (type == String.class) {
      return Primitive.CHAR;
    }
    return Primitive.of(
        type.isArray()
            ? type.getComponentType()
            : MethodType.methodType(type).unwrap().returnType());
  }

  private static Buf viewOf(Object array, Primitive element) {
    return switch (element) {
      case BYTE -> Buf.of((byte[]) array);
      case BOOLEAN -> Buf.of((boolean[]) array);
      case SHORT -> Buf.of((short[]) array);
      case CHAR -> Buf.of((char[]) array);
      case INT -> Buf.of((int[]) array);
      case LONG -> Buf.of((long[]) array);
      case FLOAT -> Buf.of((float[]) array);
      case DOUBLE -> Buf.of((double[]) array);
    };
  }

  /** An array that is made when the size of its message is known. */
  private static final class Inbox implements LongFunction<Region> {

    final Primitive element;
    Object array = new byte[0];
    Region memory = Regions.EMPTY;

    Inbox(Primitive element) {
      this.element = element;
    }

    @Override
    public Region apply(long bytes) {
      long length = (bytes + element.bytes - 1) / element.bytes;
      array = Array.newInstance(element.type, length > Primitive.LONGEST_ARRAY ? 0 : (int) length);
      memory = viewOf(array, element).region();
      return memory;
    }
  }

  static <T> Received<T> receive(Communicator comm, Codec codec, Class<T> type, int from, int tag) {
    Primitive element = elementOf(type);
    Inbox inbox = new Inbox(element == null ? Primitive.BYTE : element);
    Status status = comm.messages.startReceive(inbox, from, tag).await();
    if (status.source() < 0) {
      return new Received<>(List.of(), status);
    }
    if (inbox.memory.bytes() < status.bytes()) {
      throw mismatch(comm, type, status, status.bytes() + " bytes, which no array can hold");
    }
    Object value =
        TypeStamp.isObjects(status.stamp())
            ? decode(comm, codec, inbox, status)
            : fromPlainData(comm, type, element, inbox, status);
    @SuppressWarnings("unchecked") // The class of int is a Class<Integer>, and so on.
    Class<T> boxed = (Class<T>) MethodType.methodType(type).wrap().returnType();
    if (value == null ? type.isPrimitive() : !boxed.isInstance(value)) {
      throw mismatch(
          comm,
          type,
          status,
          value == null ? "null" : "a value of type " + value.getClass().getTypeName());
    }
    return new Received<>(Collections.singletonList(boxed.cast(value)), status);
  }

  private static @Nullable Object decode(
      Communicator comm, Codec codec, Inbox inbox, Status status) {
    EncodedObjects objects = new EncodedObjects(comm.state, codec::encode, codec::decode);
    if (inbox.array instanceof byte[] encoded) {
      return objects.decode(encoded);
    }
    // The array was made for plain data of another type, and may be longer than the message.
    Region.copy(inbox.memory, 0, objects.room(0, status.bytes()), 0, status.bytes());
    return objects.decodeAll().get(0);
  }

  private static Object fromPlainData(
      Communicator comm, Class<?> type, @Nullable Primitive element, Inbox inbox, Status status) {
    Primitive sent = TypeStamp.primitive(status.stamp());
    boolean isSequence = type.isArray() || type == String.class;
    if (element == null
        || (sent != inbox.element && status.bytes() > 0)
        || (!isSequence && status.bytes() != inbox.element.bytes)) {
      throw mismatch(comm, type, status, describe(sent, status.bytes()));
    }
    if (type == String.class) {
      return new String((char[]) inbox.array);
    }
    return isSequence ? inbox.array : Array.get(inbox.array, 0);
  }

  /** Plain data does not say whether it was one value, an array or a string. */
  private static String describe(@Nullable Primitive sent, long bytes) {
    if (sent == null) {
      return bytes + " bytes of mixed types";
    }
    String single =
        sent == Primitive.CHAR
            ? "String.class or "
            : bytes == sent.bytes ? sent.type + ".class or " : "";
    return "%s of type %s, to be received with %s%s[].class"
        .formatted(bytes / sent.bytes, sent.type, single, sent.type);
  }

  private static RuntimeException mismatch(
      Communicator comm, Class<?> type, Status status, String sent) {
    return comm.state.error(
        ErrorKind.TYPE,
        "expects a value of type %s, but rank %s sent %s (tag %s)."
                .formatted(type.getTypeName(), status.source(), sent, status.tag())
            + CallSiteFile.noteOnSend(comm.state.channel, status.source(), status.stamp()));
  }
}
