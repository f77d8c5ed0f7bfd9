package dev.huddlempi.runtime.communicator;

import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects an encoded object in one array. If the heap runs out, it goes on counting, to learn
 * whether a larger heap would have helped.
 */
final class EncodingBuffer extends OutputStream {

  private byte[] bytes = new byte[128];
  private long size;
  private @Nullable OutOfMemoryError lack;

  @Override
  public void write(int value) {
    if (extend(1)) {
      bytes[(int) size - 1] = (byte) value;
    }
  }

  @Override
  public void write(byte[] source, int start, int length) {
    if (extend(length)) {
      System.arraycopy(source, start, bytes, (int) size - length, length);
    }
  }

  /** Returns whether the new bytes can be kept. */
  private boolean extend(int length) {
    size += length;
    if (isTooLong()) {
      throw new IllegalStateException("an encoded object is limited to 2 GiB");
    }
    if (lack == null && size > bytes.length) {
      try {
        bytes =
            Arrays.copyOf(
                bytes, (int) Math.min(Primitive.LONGEST_ARRAY, Math.max(size, 2L * bytes.length)));
      } catch (OutOfMemoryError error) {
        lack = error;
        bytes = new byte[0];
      }
    }
    return lack == null;
  }

  boolean isTooLong() {
    return size > Primitive.LONGEST_ARRAY;
  }

  Region contents() {
    if (lack != null) {
      throw lack;
    }
    return Regions.of(bytes).slice(0, size);
  }
}
