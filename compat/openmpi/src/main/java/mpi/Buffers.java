package mpi;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.internal.DialectAccess;
import java.nio.Buffer;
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

  /** The {@link #message} of a nonblocking call. */
  static Buf started(@Nullable Buffer buffer, int count, Datatype type, int peer) {
    return peer != Mpi.PROC_NULL && buffer != null && buffer.isDirect()
        ? DialectAccess.INSTANCE.viewOnce(buffer, 0, count, Datatype.committed(type).api)
        : DIRECT.message(buffer, count, type, peer);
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
   * Open MPI copies an array before it sends from it, so programs get away with receiving into the
   * same one.
   */
  static Buf unshared(Buf out, boolean alsoReceivedInto) {
    return alsoReceivedInto ? DialectAccess.INSTANCE.snapshot(out) : out;
  }

  static Blocks unshared(Buf[] out, boolean alsoReceivedInto) {
    for (int i = 0; i < out.length; i++) {
      out[i] = unshared(out[i], alsoReceivedInto);
    }
    return Blocks.of(out);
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
      return DialectAccess.INSTANCE.view(buffer, originBytes, count, type.api);
    } catch (MpiException error) {
      throw asThrown(error, buffer);
    }
  }

  private void checkUnusual(Object buffer, long count, Datatype type) {
    if (this == DIRECT) {
      throw new IllegalArgumentException(
          Errors.describe(
              "was given a buffer on the heap. The buffer must be direct: make it with MPI.newByteBuffer or its kin."));
    }
    Class<?> array = arrayClassOf(buffer);
    if (array != null
        && array != byte[].class
        && array != type.arrayClass
        && count > 0
        && type.api.size() > 0) {
      throw Errors.of(
          ErrorClass.TYPE,
          "was given an array of "
              + array.getComponentType()
              + "s for a datatype that needs one of "
              + type.base.arrayClass.getComponentType()
              + "s.");
    }
  }

  private static RuntimeException asThrown(MpiException error, @Nullable Object buffer) {
    boolean arrayTooShort =
        error.errorClass() == ErrorClass.BUFFER && buffer != null && arrayClassOf(buffer) != null;
    return arrayTooShort ? new ArrayIndexOutOfBoundsException(error.getMessage()) : error;
  }

  /** The class of the primitive array that a buffer is or wraps, if any. */
  private static @Nullable Class<?> arrayClassOf(Object buffer) {
    Class<?> type =
        (buffer instanceof Buffer nio && nio.hasArray() ? nio.array() : buffer).getClass();
    return type.isArray() && type.getComponentType().isPrimitive() ? type : null;
  }
}
