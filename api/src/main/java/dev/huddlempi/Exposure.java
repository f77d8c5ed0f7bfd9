package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.spi.SharedHeap;
import dev.huddlempi.transport.spi.WindowLock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every rank's part of a window, and the route to each. Making one is collective. */
final class Exposure {
  /** The size of each part of a dynamic window, whose owner checks accesses itself. */
  static final long UNBOUNDED = Long.MAX_VALUE;

  private static final int BYTES = 0;
  private static final int UNIT = 1;
  private static final int LOCK_SLAB = 2;
  private static final int SLAB = 4;
  private static final int FIELDS = 6;
  private static final long NONE = -1;

  /** What a small part counts as, since the system also limits the number of mappings. */
  private static final long LEAST_MAPPING_BYTES = 64 * 1024;

  final long[] bytes;
  final long[] units;
  final Route[] routes;

  /** Null if all ranks reach this one's memory directly. */
  final @Nullable WindowServer server;

  /** Other ranks use these, and their slabs last only while this rank refers to them. */
  private final List<Region> kept = new ArrayList<>();

  /**
   * {@code memory} is null for a dynamic window. {@code common}, if given, is every rank's part,
   * which this rank has mapped already.
   */
  Exposure(Comm comm, @Nullable Region memory, long unit, Region @Nullable [] common) {
    int size = comm.size();
    long[] mine = {memory == null ? UNBOUNDED : memory.bytes(), unit, NONE, 0, NONE, 0};
    if (memory != null && comm.session().hasFastPaths()) {
      offerDirectAccess(comm.session().heap(), memory, common != null || memory.bytes() == 0, mine);
    }
    long[] all = new long[FIELDS * size];
    comm.allgather(Buf.of(mine), Buf.of(all));
    bytes = new long[size];
    units = new long[size];
    routes = new Route[size];
    for (int rank = 0; rank < size; rank++) {
      long[] part = Arrays.copyOfRange(all, FIELDS * rank, FIELDS * (rank + 1));
      bytes[rank] = part[BYTES];
      units[rank] = part[UNIT];
      routes[rank] =
          part[LOCK_SLAB] == NONE
              ? new MessageRoute(comm, rank)
              : directRoute(comm, rank, part, common);
    }
    server = mine[LOCK_SLAB] == NONE ? serve(comm, memory) : null;
    // No rank may drop its part, or access another's, before all have mapped them.
    comm.barrier();
  }

  /** How much shared memory this rank keeps in use for as long as it refers to the window. */
  long mappedBytes() {
    long sum = 0;
    for (int rank = 0; rank < routes.length; rank++) {
      sum += routes[rank] instanceof DirectRoute ? Math.max(bytes[rank], LEAST_MAPPING_BYTES) : 0;
    }
    return sum;
  }

  private void offerDirectAccess(
      SharedHeap heap, Region memory, boolean needsNoMapping, long[] offer) {
    SharedHeap.Place place = needsNoMapping ? null : heap.locate(memory);
    ByteBuffer lock =
        needsNoMapping || place != null ? heap.allocate(WindowLock.BYTES, true) : null;
    if (lock != null) {
      Region lockMemory = Regions.mapped(lock, 0, WindowLock.BYTES);
      kept.addAll(List.of(memory, lockMemory));
      publish(requireNonNull(heap.locate(lockMemory)), offer, LOCK_SLAB);
      if (place != null) {
        publish(place, offer, SLAB);
      }
    }
  }

  private static void publish(SharedHeap.Place place, long[] offer, int field) {
    offer[field] = place.slab();
    offer[field + 1] = place.offset();
  }

  private static Route directRoute(Comm comm, int rank, long[] part, Region @Nullable [] common) {
    Region memory =
        common != null
            ? common[rank]
            : part[SLAB] == NONE
                ? Regions.EMPTY
                : Regions.mapped(map(comm, rank, (int) part[SLAB]), part[SLAB + 1], part[BYTES]);
    Region lock =
        Regions.mapped(
            map(comm, rank, (int) part[LOCK_SLAB]), part[LOCK_SLAB + 1], WindowLock.BYTES);
    return new DirectRoute(comm.channel(), rank, memory, new WindowLock(lock));
  }

  static ByteBuffer map(Comm comm, int owner, int slab) {
    try {
      return comm.channel().link(owner).mapSlab(slab);
    } catch (IOException failure) {
      throw comm.report(
          new MpiException(
              ErrorClass.NO_MEM,
              "cannot map the memory of rank " + owner + ": " + failure,
              failure));
    }
  }

  private static WindowServer serve(Comm comm, @Nullable Region memory) {
    WindowServer server = new WindowServer(comm.channel());
    if (memory != null) {
      server.expose(memory);
    }
    server.start();
    return server;
  }
}
