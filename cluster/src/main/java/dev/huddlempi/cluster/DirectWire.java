package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;

/**
 * Moves a long payload straight between two programs' memory. An array stays in place only during
 * one native call, so both ends block, and hold up a garbage collection for that long.
 */
final class DirectWire {
  private static final Library LIBRARY = NativeJob.current().library();
  private static final Abi ABI = LIBRARY.abi();
  private static final int TAG = 1;

  private static final MethodHandle SEND = link("MPI_Send");
  private static final MethodHandle RECV =
      MethodHandles.insertArguments(link("MPI_Recv", JAVA_LONG), 3, ABI.noStatus());

  private DirectWire() {}

  private static MethodHandle link(String function, MemoryLayout... more) {
    FunctionDescriptor type =
        FunctionDescriptor.of(
                JAVA_INT, ADDRESS, JAVA_INT, ABI.handle(), JAVA_INT, JAVA_INT, ABI.handle())
            .appendArgumentLayouts(more);
    return Wire.inWorld(
        Linker.nativeLinker()
            .downcallHandle(
                LIBRARY.symbols().find(function).orElseThrow(), type, Linker.Option.critical(true)),
        TAG);
  }

  static boolean reaches(Region region) {
    return region.isContiguous() && !(region.array() instanceof boolean[]);
  }

  static void send(Region data, long position, int bytes, int to) {

    call(SEND, "MPI_Send", data.slice(position, bytes), to);
  }

  /** Keeps what fits. */
  static void receive(Region room, long position, int bytes, int from) {
    long kept = Math.min(bytes, room.bytes() - position);
    if (kept == bytes && reaches(room)) {
      call(RECV, "MPI_Recv", room.slice(position, bytes), from);
      return;
    }
    Region whole = Regions.allocate(bytes);
    call(RECV, "MPI_Recv", whole, from);
    if (kept > 0) {
      Region.copy(whole, 0, room, position, kept);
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
    Library.check(name, result);
  }

  private static MemorySegment segmentOf(Region region) {
    Object array = region.array();
    return array == null
        ? MemorySegment.ofAddress(region.nativeAddress())
        : segmentOfArray(array).asSlice(region.arrayOffset());
  }

  private static MemorySegment segmentOfArray(Object array) {
    if (array instanceof byte[] bytes) {
      return MemorySegment.ofArray(bytes);
    } else if (array instanceof short[] shorts) {
      return MemorySegment.ofArray(shorts);
    } else if (array instanceof char[] chars) {
      return MemorySegment.ofArray(chars);
    } else if (array instanceof int[] ints) {
      return MemorySegment.ofArray(ints);
    } else if (array instanceof float[] floats) {
      return MemorySegment.ofArray(floats);
    }
    return array instanceof long[] longs
        ? MemorySegment.ofArray(longs)
        : MemorySegment.ofArray((double[]) array);
  }
}
