package dev.huddlempi.transport.memory;

import dev.huddlempi.transport.unsafe.RawCopy;
import java.lang.ref.Reference;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** One stretch of an array or of native memory. */
final class ContiguousRegion extends Region {
  final @Nullable Object base;
  final long address;

  /** Native memory is freed once its buffer is unreachable. */
  final @Nullable Buffer owner;

  ContiguousRegion(@Nullable Object base, long address, long bytes, @Nullable Buffer owner) {
    super(bytes);
    this.base = base;
    this.address = address;
    this.owner = owner;
  }

  @Override
  public long nativeAddress() {
    return base == null ? address : 0;
  }

  @Override
  public @Nullable Object array() {
    return base;
  }

  @Override
  public long address() {
    return address;
  }

  @Override
  public long getLong(long position) {
    long value = RawCopy.getLong(base, address + position);
    Reference.reachabilityFence(owner);
    return value;
  }

  @Override
  public void putLong(long position, long value) {
    RawCopy.putLong(base, address + position, value);
    Reference.reachabilityFence(owner);
  }

  @Override
  public Region slice(long position, long length) {
    // Returning `this` for the whole range would keep escape analysis from removing the region.
    return new ContiguousRegion(base, address + position, length, owner);
  }

  @Override
  void transfer(
      Direction direction, long position, long length, @Nullable Object packedBase, long packed) {
    if (direction == Direction.PACK) {
      RawCopy.copy(base, address + position, packedBase, packed, length);
    } else {
      RawCopy.copy(packedBase, packed, base, address + position, length);
    }
    Reference.reachabilityFence(owner);
  }

  /** Copies many runs of one length, in one loop. */
  void transferRuns(
      Direction direction,
      long position,
      long stride,
      long runBytes,
      long runs,
      @Nullable Object packedBase,
      long packed) {
    if (direction == Direction.PACK) {
      RawCopy.copyRuns(
          base, address + position, stride, packedBase, packed, runBytes, runBytes, runs);
    } else {
      RawCopy.copyRuns(
          packedBase, packed, runBytes, base, address + position, stride, runBytes, runs);
    }
    Reference.reachabilityFence(owner);
  }

  @Override
  public Footprint footprint() {
    return new Footprint(base, address, Layout.run(bytes()));
  }
}
