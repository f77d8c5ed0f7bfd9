package dev.huddlempi.runtime.io;

import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/** One rank's own access to a file, piece by piece of its view. */
final class IndependentIo {
  /** Reading this much costs little more than reading one byte, and may bring the next pieces. */
  private static final int READ_AHEAD_BYTES = 8 * 1024;

  private final LocalFile file;
  private final Layout layout;
  private final long position;
  private final Region data;
  private final byte[] block;
  private final byte[] ahead;
  private long aheadOffset;
  private int aheadBytes;

  /** How much of the block has been filled or written. */
  private int cursor;

  private boolean ended;

  IndependentIo(LocalFile file, Layout layout, long position, Region data) {
    this.file = file;
    this.layout = layout;
    this.position = position;
    this.data = data;
    block = new byte[(int) Math.min(data.bytes(), LocalFile.BLOCK_BYTES)];
    ahead = new byte[layout.isRun() ? 0 : READ_AHEAD_BYTES];
  }

  /** Writes only the view's own bytes, since other ranks may be writing those between them. */
  long write() {
    for (long done = 0; done < data.bytes(); done += block.length) {
      long length = Math.min(block.length, data.bytes() - done);
      Region.copy(data, done, Regions.of(block), 0, length);
      cursor = 0;
      layout.forEachRun(position + done, length, (offset, at, bytes) -> write(offset, (int) bytes));
    }
    return data.bytes();
  }

  private void write(long offset, int bytes) {
    file.write(offset, block, cursor, bytes);
    cursor += bytes;
  }

  /** Returns the bytes read before the end of the file. */
  long read() {
    long done = 0;
    while (done < data.bytes() && !ended) {
      long length = Math.min(block.length, data.bytes() - done);
      cursor = 0;
      layout.forEachRun(position + done, length, (offset, at, bytes) -> read(offset, (int) bytes));
      Region.copy(Regions.of(block), 0, data, done, cursor);
      done += cursor;
    }
    return done;
  }

  private void read(long offset, int bytes) {
    if (!ended) {
      int got =
          bytes < ahead.length ? readAhead(offset, bytes) : file.read(offset, block, cursor, bytes);
      cursor += got;
      ended = got < bytes;
    }
  }

  private int readAhead(long offset, int bytes) {
    if (offset < aheadOffset || offset + bytes > aheadOffset + aheadBytes) {
      aheadOffset = offset;
      aheadBytes = file.read(offset, ahead, 0, ahead.length);
    }
    int got = Math.min(bytes, aheadBytes);
    System.arraycopy(ahead, (int) (offset - aheadOffset), block, cursor, got);
    return got;
  }
}
