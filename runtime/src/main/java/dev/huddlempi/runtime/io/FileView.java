package dev.huddlempi.runtime.io;

import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Layout;

/**
 * A view's filetype, repeated over the file. A <em>position</em> counts the bytes that the view
 * shows, and an <em>offset</em> the bytes of the file.
 */
public final class FileView {
  /** Far past any file, and leaves room to add without overflow. */
  public static final long MAX_OFFSET = 1L << 62;

  final boolean external32;
  final Layout layout;
  final boolean ascending;
  private final long displacement;
  private final String etypeName;
  private final long etypeBytes;

  public FileView(
      long displacement, TypeMap etype, TypeMap filetype, boolean external32, boolean writable) {
    this.displacement = displacement;
    this.external32 = external32;
    etypeName = etype.name;
    etypeBytes = etype.size;
    ErrorKind.ARG.checkInRange("displacement", displacement, MAX_OFFSET);
    Layout tile = filetype.layout(1);
    if (etypeBytes == 0 || tile.bytes() % etypeBytes != 0) {
      throw ErrorKind.TYPE.error(
          "was given a filetype of %s bytes, which is not made of etypes of %s bytes."
              .formatted(tile.bytes(), etypeBytes));
    }
    if (tile.low() < 0 || tile.high() > MAX_OFFSET - displacement) {
      throw ErrorKind.TYPE.error(
          "was given a filetype that spans bytes %s to %s; the valid range is 0 to %s."
              .formatted(tile.low(), tile.high() - 1, MAX_OFFSET - displacement - 1));
    }
    if (writable && !tile.isAscending()) {
      throw ErrorKind.TYPE.error(
          "was given a filetype whose blocks overlap or go backwards. Sort them by displacement.");
    }
    // Where a second tile would overwrite the first, the view ends with the first.
    boolean repeats = filetype.extent >= (writable ? Math.max(1, filetype.trueExtent()) : 1);
    long room = MAX_OFFSET - displacement - tile.high();
    layout =
        filetype
            .layout(repeats ? 1 + room / Math.max(filetype.extent, tile.bytes()) : 1)
            .shifted(displacement);
    ascending = layout.isAscending();
  }

  long etypesIn(TypedRegion buf) {
    if (buf.bytes() % etypeBytes != 0) {
      throw ErrorKind.TYPE.error(
          "was given %s, which is no whole number of the view's etype, %s."
              .formatted(buf, etypeName));
    }
    return buf.bytes() / etypeBytes;
  }

  /** Where an access of some bytes starts, given its place in etypes. */
  long position(long etypes, long bytes) {
    ErrorKind.ARG.checkNotNegative("an offset", etypes);
    if (bytes == 0) {
      return 0;
    }
    if (bytes > layout.bytes() || etypes > (layout.bytes() - bytes) / etypeBytes) {
      throw ErrorKind.ARG.error(
          "needs %s bytes from offset %s, but the view ends at offset %s."
              .formatted(bytes, etypes, layout.bytes() / etypeBytes));
    }
    return etypes * etypeBytes;
  }

  public long byteOffset(long etypes) {
    return layout.bytes() == 0 ? displacement : offsetOf(position(etypes, 1));
  }

  /** The first etype that starts at or after the end of a file of some size. */
  public long end(long fileBytes) {
    return (firstAtOrAfter(fileBytes, 0, layout.bytes()) + etypeBytes - 1) / etypeBytes;
  }

  long offsetOf(long position) {
    long[] found = new long[1];
    layout.forEachRun(position, 1, (offset, at, bytes) -> found[0] = offset);
    return found[0];
  }

  /** The first of the positions {@code from} to {@code to} that does not lie before an offset. */
  long firstAtOrAfter(long offset, long from, long to) {
    long low = from;
    long high = to;
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (offsetOf(middle) < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
