package dev.huddlempi.runtime.datatype;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Converts packed data to MPI's external32 or back, which is the same step. Java's primitives have
 * external32's sizes and formats, so only the byte order can differ.
 */
public final class External32 {
  /** Data is converted in chunks of this size, which stay in the cache meanwhile. */
  private static final int CHUNK_BYTES = 16 * 1024;

  private final Region from;
  private final Region to;
  private final ByteBuffer nativeOrder;
  private final ByteBuffer bigEndian;
  private final Region chunk;
  private long visited;
  private long chunkStart;
  private int filled;
  private int converted;

  private External32(Region from, Region to) {
    this.from = from;
    this.to = to;
    byte[] bytes = new byte[(int) Math.min(CHUNK_BYTES, from.bytes())];
    nativeOrder = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    bigEndian = ByteBuffer.wrap(bytes);
    chunk = Regions.of(bytes);
  }

  /** The data may end within an item. A last primitive that is incomplete is left out. */
  public static void convert(TypeMap type, Region from, Region to) {
    if (from.bytes() > 0) {
      External32 conversion = new External32(from, to);
      conversion.convertItems(type.signature, (from.bytes() - 1) / type.size + 1);
      conversion.nextChunk();
    }
  }

  private void convertItems(TypeSignature type, long items) {
    if (type.primitive != null) {
      convertRun(type.primitive.bytes, items * type.bytes);
      return;
    }
    for (long item = 0; item < items; item++) {
      for (TypeSignature.Part part : type.parts) {
        convertItems(part.of(), part.count());
      }
    }
  }

  /** A run of primitives that all have one width. */
  private void convertRun(int width, long bytes) {
    long start = visited;
    visited += bytes;
    long left = (Math.min(visited, from.bytes()) - start) / width * width;
    while (left > 0) {
      if (filled - converted < width) {
        nextChunk();
      }
      int whole = (filled - converted) / width * width;
      int step = (int) Math.min(left, whole);
      reorder(width, converted, converted + step);
      converted += step;
      left -= step;
    }
  }

  private void reorder(int width, int start, int end) {
    for (int at = start; width > 1 && at < end; at += width) {
      switch (width) {
        case Short.BYTES -> bigEndian.putShort(at, nativeOrder.getShort(at));
        case Integer.BYTES -> bigEndian.putInt(at, nativeOrder.getInt(at));
        default -> bigEndian.putLong(at, nativeOrder.getLong(at));
      }
    }
  }

  private void nextChunk() {
    Region.copy(chunk, 0, to, chunkStart, converted);
    chunkStart += converted;
    converted = 0;
    filled = (int) Math.min(chunk.bytes(), from.bytes() - chunkStart);
    Region.copy(from, chunkStart, chunk, 0, filled);
  }
}
