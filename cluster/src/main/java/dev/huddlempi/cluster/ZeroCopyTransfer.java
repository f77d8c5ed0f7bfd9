package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.ADDRESS;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.unsafe.Addresses;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;

/**
 * Moves a large payload straight between two programs' memory, without a packet's copy. An array is
 * pinned only for one native call, so both ends block, and delay garbage collection meanwhile.
 */
final class ZeroCopyTransfer {
  private static final int TAG = 1;
  private static final Linker.Option PIN_ARRAYS = Linker.Option.critical(true);
  private static final MethodHandle SEND =
      NonblockingCalls.linkTransfer("MPI_Send", ADDRESS, TAG, false, PIN_ARRAYS);
  private static final MethodHandle RECV =
      MethodHandles.insertArguments(
          NonblockingCalls.linkTransfer("MPI_Recv", ADDRESS, TAG, true, PIN_ARRAYS),
          3,
          NativeJob.current().library().abi().noStatus());

  private ZeroCopyTransfer() {}

  static boolean supports(Region region) {
    return region.isContiguous() && !(region.array() instanceof boolean[]);
  }

  static void send(Region data, long position, int bytes, int to) {
    call(SEND, "MPI_Send", data.slice(position, bytes), to);
  }

  /** Receives {@code bytes}, and drops those that do not fit the target. */
  static void receive(Region target, long position, int bytes, int from) {
    long kept = Math.min(bytes, target.bytes() - position);
    if (kept == bytes && supports(target)) {
      call(RECV, "MPI_Recv", target.slice(position, bytes), from);
      return;
    }
    Region scratch = Regions.allocate(bytes);
    call(RECV, "MPI_Recv", scratch, from);
    if (kept > 0) {
      Region.copy(scratch, 0, target, position, kept);
    }
  }

  private static void call(MethodHandle function, String name, Region region, int peer) {
    int result;
    try {
      result = (int) function.invokeExact(segmentOf(region), (int) region.bytes(), peer);
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    } finally {
      Reference.reachabilityFence(region);
    }
    MpiLibrary.check(name, result);
  }

  private static MemorySegment segmentOf(Region region) {
    Object array = region.array();
    if (array == null) {
      return MemorySegment.ofAddress(region.nativeAddress());
    }
    MemorySegment whole =
        switch (array) {
          case byte[] bytes -> MemorySegment.ofArray(bytes);
          case short[] shorts -> MemorySegment.ofArray(shorts);
          case char[] chars -> MemorySegment.ofArray(chars);
          case int[] ints -> MemorySegment.ofArray(ints);
          case float[] floats -> MemorySegment.ofArray(floats);
          case long[] longs -> MemorySegment.ofArray(longs);
          default -> MemorySegment.ofArray((double[]) array);
        };
    return whole.asSlice(region.address() - Addresses.firstElementOf(array));
  }
}
