package mpi;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.dialect.RawBuffers;
import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.transport.unsafe.Addresses;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a program's buffer, count and datatype into a {@link Buf}. The two constants differ in
 * which buffers they accept.
 */
enum Buffers {
  /** For blocking calls: arrays, and NIO buffers of any kind. */
  ANY,
  /** For nonblocking, persistent and one-sided calls: direct buffers only, as in Open MPI. */
  DIRECT;

  Buf view(@Nullable Object buffer, long count, @Nullable Datatype type) {
    return view(buffer, 0, count, type);
  }

  /** The view for a send. If the peer is {@link MPI#PROC_NULL}, the arguments are not checked. */
  Buf message(@Nullable Object buffer, int count, Datatype type, int peer) {
    return peer == Mpi.PROC_NULL ? Buf.EMPTY : view(buffer, 0, count, type);
  }

  /** The view for a receive. Unlike a send's, its count may exceed a direct buffer's capacity. */
  Buf receiveView(@Nullable Object buffer, int count, Datatype type, int source) {
    try {
      return message(buffer, count, type, source);
    } catch (MpiException refusal) {
      return fitToBuffer(refusal, buffer, count, type);
    }
  }

  /**
   * Shortens a receive to the items that fit its direct buffer. Open MPI does not check the count,
   * so existing programs pass counts that are too large.
   */
  private static Buf fitToBuffer(
      MpiException refusal, @Nullable Object buffer, int count, Datatype type) {
    if (refusal.errorClass() != ErrorClass.BUFFER
        || !(buffer instanceof Buffer nio && nio.isDirect())
        || type.api.trueLowerBound() < 0
        || type.api.extent() <= 0) {
      throw refusal;
    }
    long bytes = (long) nio.capacity() * Addresses.elementBytes(nio);
    Buf fitting = DIRECT.view(nio, bytes, MPI.BYTE).as(type.api);
    Extensions.tolerate(
        "was given a count of %s for a buffer that holds %s. Pass the count that fits.",
        count, fitting.count());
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
    int[] lengths = ArrayArgs.first(ranks, counts, "counts");
    int[] starts = ArrayArgs.first(ranks, displacements, "displacements");
    Buf[] blocks = new Buf[ranks];
    for (int i = 0; i < ranks; i++) {
      blocks[i] = view(buffer, starts[i] * Datatype.committed(type).api.extent(), lengths[i], type);
    }
    return blocks;
  }

  /** The blocks of a w form, whose displacements count bytes. */
  Buf[] typedBlocks(
      @Nullable Object buffer, int[] counts, int[] displacements, Datatype[] types, int ranks) {
    int[] lengths = ArrayArgs.first(ranks, counts, "counts");
    int[] starts = ArrayArgs.first(ranks, displacements, "displacements");
    Datatype[] kinds = ArrayArgs.first(ranks, types, "datatypes");
    Buf[] blocks = new Buf[ranks];
    for (int i = 0; i < ranks; i++) {
      blocks[i] = lengths[i] == 0 ? Buf.EMPTY : view(buffer, starts[i], lengths[i], kinds[i]);
    }
    return blocks;
  }

  /**
   * Returns {@code sent}, or a copy of it if the call also receives into the same memory. Open MPI
   * copies an array before it sends from it, so existing programs rely on such overlaps.
   */
  static Buf unaliased(@Nullable Object out, Buf sent, @Nullable Object in, @Nullable Buf recv) {
    return recv != null && shareMemory(out, in) ? RawBuffers.unaliased(sent, recv) : sent;
  }

  static Buf unaliased(@Nullable Object out, Buf sent, @Nullable Object in, Buf[] recvBlocks) {
    return shareMemory(out, in) ? RawBuffers.unaliased(sent, recvBlocks) : sent;
  }

  static Blocks unaliased(
      @Nullable Object out, Buf[] sent, @Nullable Object in, Buf... recvBlocks) {
    if (shareMemory(out, in)) {
      for (int i = 0; i < sent.length; i++) {
        sent[i] = RawBuffers.unaliased(sent[i], recvBlocks);
      }
    }
    return Blocks.of(sent);
  }

  private static boolean shareMemory(@Nullable Object out, @Nullable Object in) {
    return out != null && backingArray(out) == backingArray(in);
  }

  /** The array under a heap buffer, such as {@link MPI#slice} makes; else the buffer itself. */
  private static @Nullable Object backingArray(@Nullable Object buffer) {
    return buffer instanceof Buffer nio && nio.hasArray() ? nio.array() : buffer;
  }

  private Buf view(
      @Nullable Object buffer, long originBytes, long count, @Nullable Datatype given) {
    Datatype type = Datatype.committed(given);
    if (buffer != null
        && buffer.getClass() != type.arrayClass
        && !(buffer instanceof Buffer nio && nio.isDirect())) {
      checkHeapBuffer(buffer, count, type);
    }
    try {
      return RawBuffers.view(buffer, originBytes, count, type.api);
    } catch (MpiException error) {
      throw translate(error, buffer);
    }
  }

  private void checkHeapBuffer(Object buffer, long count, Datatype type) {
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
      Extensions.tolerate(
          "was given an array of %ss for a datatype that needs one of %ss. Pass the datatype of the array's elements.",
          array.getComponentType(), type.base.type);
    }
  }

  private static RuntimeException translate(MpiException error, @Nullable Object buffer) {
    boolean arrayTooShort =
        error.errorClass() == ErrorClass.BUFFER && buffer != null && arrayClassOf(buffer) != null;
    return arrayTooShort ? new ArrayIndexOutOfBoundsException(error.getMessage()) : error;
  }

  /** The class of the primitive array that a buffer is or wraps, if any. */
  private static @Nullable Class<?> arrayClassOf(Object buffer) {
    Class<?> type = Objects.requireNonNull(backingArray(buffer)).getClass();
    return type.isArray() && type.getComponentType().isPrimitive() ? type : null;
  }
}
