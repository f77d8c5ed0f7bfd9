package dev.huddlempi.transport.memory;

import dev.huddlempi.transport.unsafe.Addresses;
import dev.huddlempi.transport.unsafe.RawCopy;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bytes in a program's memory, seen in packed order. Nothing here checks bounds: whoever makes a
 * view or asks for a copy has checked them, once.
 */
public abstract sealed class Region
    permits ContiguousRegion, JoinedRegion, SelectedRegion, RowsRegion, ArenaRegion {

  /** The buffer between two scattered regions. It fits the first-level cache beside their data. */
  private static final int RELAY_BYTES = 8 * 1024;

  /** Copies recurse once for each view of a view, and must stay well within the stack. */
  private static final int MOST_NESTING = 32;

  /** Why a copy was skipped, until an MPI call reports that. */
  private static volatile @Nullable String failedCopy;

  private final long bytes;

  /** Which way bytes move between data as a program holds it and its packed form. */
  enum Direction {
    PACK,
    UNPACK
  }

  /** The memory that a region covers: a layout at an address in an array, or in native memory. */
  public record Footprint(@Nullable Object base, long origin, Layout layout) {}

  Region(long bytes) {
    this.bytes = bytes;
  }

  /** The regions one after another. */
  public static Region join(List<Region> parts) {
    return JoinedRegion.of(parts);
  }

  /** Copies between two regions, by packed positions. */
  public static void copy(Region from, long fromPosition, Region to, long toPosition, long bytes) {
    if (to instanceof ContiguousRegion packed) {
      from.transfer(Direction.PACK, fromPosition, bytes, packed.base, packed.address + toPosition);
      Reference.reachabilityFence(packed.owner);
    } else if (from instanceof ContiguousRegion packed) {
      to.transfer(Direction.UNPACK, toPosition, bytes, packed.base, packed.address + fromPosition);
      Reference.reachabilityFence(packed.owner);
    } else {
      Region relay = Regions.allocate(Math.min(bytes, RELAY_BYTES));
      for (long done = 0; done < bytes; done += RELAY_BYTES) {
        long step = Math.min(bytes - done, RELAY_BYTES);
        copy(from, fromPosition + done, relay, 0, step);
        copy(relay, 0, to, toPosition + done, step);
      }
    }
  }

  /**
   * Skips a copy whose memory has a {@link #defect}, and records why. It cannot throw, because it
   * runs within progress, on any thread. The packed side gets zeros, so that no earlier message
   * shows through.
   */
  static void skipCopy(
      String defect, Direction direction, long length, @Nullable Object packedBase, long packed) {
    failedCopy = defect;
    if (direction == Direction.PACK) {
      RawCopy.zero(packedBase, packed, length);
    }
  }

  /** The {@link #defect} of a copy that was skipped since the last call, if any was. */
  public static @Nullable String takeFailedCopy() {
    String defect = failedCopy;
    if (defect != null) {
      failedCopy = null;
    }
    return defect;
  }

  public final long bytes() {
    return bytes;
  }

  /** Where the region starts if it is one stretch of native memory, and else 0. */
  public long nativeAddress() {
    return 0;
  }

  /** The array that the region is one stretch of, if it is. */
  public @Nullable Object array() {
    return null;
  }

  /** Where the region starts, relative to its {@link #array}; {@code NONE} if it has gaps. */
  public long address() {
    return Addresses.NONE;
  }

  /** A region that is made of several arrays has an empty footprint. */
  public Footprint footprint() {
    return new Footprint(null, 0, Layout.run(0));
  }

  public final boolean isContiguous() {
    return this instanceof ContiguousRegion;
  }

  /** The long at a position, in native order. */
  public long getLong(long position) {
    long[] word = new long[1];
    copy(this, position, Regions.of(word), 0, Long.BYTES);
    return word[0];
  }

  public void putLong(long position, long value) {
    copy(Regions.of(new long[] {value}), 0, this, position, Long.BYTES);
  }

  /** A private, contiguous copy. */
  public final Region snapshot() {
    Region copy = Regions.allocate(bytes);
    copy(this, 0, copy, 0, bytes);
    return copy;
  }

  /** Packs a range into native memory. */
  public final void copyTo(long position, long address, long length) {
    transfer(Direction.PACK, position, length, null, address);
  }

  /** Unpacks what a peer has written to native memory into a range. */
  public final void copyFrom(long position, long address, long length) {
    transfer(Direction.UNPACK, position, length, null, address);
  }

  /** A view of a range. */
  public Region slice(long position, long length) {
    return position == 0 && length == bytes
        ? this
        : new SelectedRegion(this, position, Layout.run(length));
  }

  /** A view of the bytes that a layout picks, with its origin at a position of this region. */
  public final Region select(long origin, Layout layout) {
    return layout.isRun() ? slice(origin + layout.low(), layout.bytes()) : scatter(origin, layout);
  }

  Region scatter(long origin, Layout layout) {
    Region selected = new SelectedRegion(this, origin, layout);
    return selected.nesting() > MOST_NESTING ? selected.flattened() : selected;
  }

  /** How many layouts a copy passes through on its way to the memory. */
  int nesting() {
    return 0;
  }

  /** The same bytes as a list of their pieces, with a {@link #nesting} of 1 at most. */
  Region flattened() {
    return this;
  }

  /**
   * Null if the memory can be used. Otherwise says what the program has done to it since the region
   * was made, in words that follow "was given".
   */
  public final @Nullable String defect() {
    return bytes == 0 ? null : defectIn(0, bytes);
  }

  @Nullable String defectIn(long position, long length) {
    return null;
  }

  abstract void transfer(
      Direction direction, long position, long length, @Nullable Object packedBase, long packed);
}
