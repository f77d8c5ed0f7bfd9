package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** Reads and writes one item of {@link MPI#DOUBLE_COMPLEX} in a buffer or an array. */
public final class DoubleComplex {
  private final DoubleBuffer memory;
  private final int start;

  private DoubleComplex(DoubleBuffer memory, int index) {
    this.memory = memory;
    start = Math.multiplyExact(2, index);
  }

  public static DoubleComplex get(DoubleBuffer buffer) {
    return get(buffer, 0);
  }

  public static DoubleComplex get(DoubleBuffer buffer, int index) {
    return new DoubleComplex(buffer, index);
  }

  public static DoubleComplex get(double[] array) {
    return get(array, 0);
  }

  public static DoubleComplex get(double[] array, int index) {
    return get(DoubleBuffer.wrap(array), index);
  }

  public static DoubleComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  public static DoubleComplex get(ByteBuffer buffer, int index) {
    return get(buffer.duplicate().clear().order(buffer.order()).asDoubleBuffer(), index);
  }

  public double getReal() {
    return memory.get(start);
  }

  public double getImag() {
    return memory.get(start + 1);
  }

  public void putReal(double real) {
    memory.put(start, real);
  }

  public void putImag(double imag) {
    memory.put(start + 1, imag);
  }

  /** A buffer that starts at this number. */
  public DoubleBuffer getBuffer() {
    return MPI.slice(memory.duplicate(), start);
  }
}
