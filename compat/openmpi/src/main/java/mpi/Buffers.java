package mpi;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.RawBuffers;
import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.transport.unsafe.Addresses;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a buffer, a count and a datatype into a view, by the rules of one family of calls. */
enum Buffers {
  /** For blocking calls: arrays, and NIO buffers of any kind. */
  ANY,
  /** For calls that return before they are done with the buffer. */
  DIRECT;

  Buf view(@Nullable Object buffer, long count, @Nullable Datatype type) {
    return view(buffer, 0, count, type);
  }

  /** What goes to or comes from {@link MPI#PROC_NULL} is not looked at. */
  Buf message(@Nullable Object buffer, int count, Datatype type, int peer) {
    return peer == Mpi.PROC_NULL ? Buf.EMPTY : view(buffer, 0, count, type);
  }

  /** The {@link #message} of a receive, whose count may exceed a direct buffer. */
  Buf room(@Nullable Object buffer, int count, Datatype type, int source) {
    try {
      return message(buffer, count, type, source);
    } catch (MpiException refusal) {
      return shortened(refusal, buffer, count, type);
    }
  }

  /** The items that a direct buffer has room for. Programs post more than they will be sent. */
  private static Buf shortened(
      MpiException refusal, @Nullable Object buffer, int count, Datatype type) {
    if (refusal.errorClass() != ErrorClass.BUFFER
        || !(buffer instanceof Buffer nio && nio.isDirect())
        || type.api.trueLowerBound() < 0
        || type.api.extent() <= 0) {
      throw refusal;
    }
    long bytes = (long) nio.capacity() * Addresses.elementBytes(nio);
    Buf fitting = DIRECT.view(nio, bytes, MPI.BYTE).as(type.api);
    Errors.breach(
        "was given a count of "
            + count
            + " for a buffer that holds "
            + fitting.count()
            + ". Pass the count that fits.");
    return fitting;
  }

  /** {@code count} items for each of several ranks, one block right after another. */
  Buf equalBlocks(@Nullable Object buffer, int count, @Nullable Datatype type, int ranks) {
    return view(buffer, 0, count < 0 ? count : (long) count * ranks, type);
  }

  /** The blocks of a v form, whose displacements count items. */
  Buf[] blocks(
      @Nullable Object buffer,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      @Nullable Datatype type,
      int ranks) {
    int[] lengths = Tables.first(ranks, counts, "counts");
    int[] starts = Tables.first(ranks, displacements, "displacements");
    Buf[] blocks = new Buf[ranks];
    for (int i = 0; i < ranks; i++) {
      blocks[i] = view(buffer, starts[i] * Datatype.committed(type).api.extent(), lengths[i], type);
    }
    return blocks;
  }

  /** The blocks of a w form, whose displacements count bytes. */
  Buf[] typedBlocks(
      @Nullable Object buffer, int[] counts, int[] displacements, Datatype[] types, int ranks) {
    int[] lengths = Tables.first(ranks, counts, "counts");
    int[] starts = Tables.first(ranks, displacements, "displacements");
    Datatype[] kinds = Tables.first(ranks, types, "datatypes");
    Buf[] blocks = new Buf[ranks];
    for (int i = 0; i < ranks; i++) {
      blocks[i] = lengths[i] == 0 ? Buf.EMPTY : view(buffer, starts[i], lengths[i], kinds[i]);
    }
    return blocks;
  }

  /**
   * What is sent from one buffer argument, or a copy if the other receives into the same bytes.
   * Open MPI copies an array before it sends from it, so programs get away with that.
   */
  static Buf apart(@Nullable Object out, Buf sent, @Nullable Object in, @Nullable Buf room) {
    return room != null && shareMemory(out, in) ? RawBuffers.apart(sent, room) : sent;
  }

  static Buf apart(@Nullable Object out, Buf sent, @Nullable Object in, Buf[] rooms) {
    return shareMemory(out, in) ? RawBuffers.apart(sent, rooms) : sent;
  }

  static Blocks apart(@Nullable Object out, Buf[] sent, @Nullable Object in, Buf... rooms) {
    if (shareMemory(out, in)) {
      for (int i = 0; i < sent.length; i++) {
        sent[i] = RawBuffers.apart(sent[i], rooms);
      }
    }
    return Blocks.of(sent);
  }

  private static boolean shareMemory(@Nullable Object out, @Nullable Object in) {
    return out != null && unwrapped(out) == unwrapped(in);
  }

  /** The array under a heap buffer, such as {@link MPI#slice} makes; else the buffer itself. */
  private static @Nullable Object unwrapped(@Nullable Object buffer) {
    return buffer instanceof Buffer nio && nio.hasArray() ? nio.array() : buffer;
  }

  private Buf view(
      @Nullable Object buffer, long originBytes, long count, @Nullable Datatype given) {
    Datatype type = Datatype.committed(given);
    if (buffer != null
        && buffer.getClass() != type.arrayClass
        && !(buffer instanceof Buffer nio && nio.isDirect())) {
      checkUnusual(buffer, count, type);
    }
    try {
      return RawBuffers.view(buffer, originBytes, count, type.api);
    } catch (MpiException error) {
      throw asThrown(error, buffer);
    }
  }

  private void checkUnusual(Object buffer, long count, Datatype type) {
    if (this == DIRECT) {
      throw new IllegalArgumentException(
          JobFailure.describe(
              "was given a buffer on the heap. The buffer must be direct: make it with MPI.newByteBuffer or its kin."));
    }
    Class<?> array = arrayClassOf(buffer);
    if (array != null
        && array != byte[].class
        && array != type.arrayClass
        && count > 0
        && type.api.size() > 0) {
      Errors.breach(
          "was given an array of "
              + array.getComponentType()
              + "s for a datatype that needs one of "
              + type.base.arrayClass.getComponentType()
              + "s. Pass the datatype of the array's elements.");
    }
  }

  private static RuntimeException asThrown(MpiException error, @Nullable Object buffer) {
    boolean arrayTooShort =
        error.errorClass() == ErrorClass.BUFFER && buffer != null && arrayClassOf(buffer) != null;
    return arrayTooShort ? new ArrayIndexOutOfBoundsException(error.getMessage()) : error;
  }

  /** The class of the primitive array that a buffer is or wraps, if any. */
  private static @Nullable Class<?> arrayClassOf(Object buffer) {
    Class<?> type = Objects.requireNonNull(unwrapped(buffer)).getClass();
    return type.isArray() && type.getComponentType().isPrimitive() ? type : null;
  }
}
