package mpi;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** Reads and writes one item of {@link MPI#FLOAT_COMPLEX} in a buffer or an array. */
public final class FloatComplex {
  private final FloatBuffer memory;
  private final int start;

  private FloatComplex(FloatBuffer memory, int index) {
    this.memory = memory;
    start = Math.multiplyExact(2, index);
  }

  public static FloatComplex get(FloatBuffer buffer) {
    return get(buffer, 0);
  }

  public static FloatComplex get(FloatBuffer buffer, int index) {
    return new FloatComplex(buffer, index);
  }

  public static FloatComplex get(float[] array) {
    return get(array, 0);
  }

  public static FloatComplex get(float[] array, int index) {
    return get(FloatBuffer.wrap(array), index);
  }

  public static FloatComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  public static FloatComplex get(ByteBuffer buffer, int index) {
    return get(buffer.duplicate().clear().order(buffer.order()).asFloatBuffer(), index);
  }

  public float getReal() {
    return memory.get(start);
  }

  public float getImag() {
    return memory.get(start + 1);
  }

  public void putReal(float real) {
    memory.put(start, real);
  }

  public void putImag(float imag) {
    memory.put(start + 1, imag);
  }

  /** A buffer that starts at this number. */
  public FloatBuffer getBuffer() {
    return MPI.slice(memory.duplicate(), start);
  }
}
