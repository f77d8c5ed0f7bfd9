package mpi;

import dev.huddlempi.dialect.RawBuffers;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;

/**
 * The body of an {@link Op}. It overrides one of the two methods, and sets {@code inOut[i] = in[i]
 * op inOut[i]}, where {@code in} comes from the lower ranks.
 */
public abstract class UserFunction {

  /** Combines operands that are arrays of the datatype's base type. */
  public void call(Object inVec, Object inOutVec, int count, Datatype datatype)
      throws MPIException {
    throw new UnsupportedOperationException(
        getClass().getName() + " overrides neither call method that applies to its datatype.");
  }

  /**
   * Combines operands that are buffers in native byte order. Unless overridden, it copies them to
   * arrays and calls the other method.
   */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    callOnArrays(in, inOut, count, datatype);
  }

  final void callOnArrays(ByteBuffer in, ByteBuffer inOut, int count, Datatype type)
      throws MPIException {
    int length = Math.toIntExact(count * (type.api.extent() / type.base.bytes));
    long bytes = (long) length * type.base.bytes;
    Object inVec = Array.newInstance(type.base.type, length);
    Object inOutVec = Array.newInstance(type.base.type, length);
    copy(in, inVec, bytes);
    copy(inOut, inOutVec, bytes);
    call(inVec, inOutVec, count, type);
    copy(inOutVec, inOut, bytes);
  }

  private static void copy(Object from, Object to, long bytes) {
    RawBuffers.view(from, 0, bytes, dev.huddlempi.Datatype.BYTE)
        .pack(RawBuffers.view(to, 0, bytes, dev.huddlempi.Datatype.BYTE), 0);
  }
}
