package dev.huddlempi.runtime.rma;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.InternalCollectives;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.memory.SharedHeap;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.Tracing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What lies behind a window's handle: every rank's part, and this rank's route to it. */
public final class WindowEngine {
  // What each rank tells the others. A slab's number is followed by an offset in that slab.
  private static final int BYTES = 0;
  private static final int UNIT = 1;
  private static final int LOCK_SLAB = 2;
  private static final int MEMORY_SLAB = 4;
  private static final long NONE = -1;

  /** A part counts as at least this much toward the next collection: mappings are limited too. */
  private static final long LEAST_MAPPING_BYTES = 64 * 1024;

  public final Epochs epochs;

  /** The size of each rank's part; unbounded in a dynamic window, whose owners check accesses. */
  public final long[] bytes;

  /** The bytes that a displacement counts at each rank. */
  public final long[] units;

  /** Null if all ranks reach this rank's memory directly. */
  public final @Nullable WindowServer server;

  private final CommunicatorState comm;
  private final Route[] routes;

  /** Other ranks use this memory, whose slabs last only while this rank refers to them. */
  private final List<Region> keptMapped = new ArrayList<>();

  /**
   * Collective.
   *
   * @param memory this rank's part, or null for a dynamic window
   * @param shared every rank's part, if this rank has mapped them all already
   */
  public WindowEngine(
      CommunicatorState comm, @Nullable Region memory, long unit, Region @Nullable [] shared) {
    this.comm = comm;
    long[] mine = {memory == null ? Long.MAX_VALUE : memory.bytes(), unit, NONE, 0, NONE, 0};
    if (memory != null && comm.process.hasFastPaths()) {
      offerDirectAccess(memory, shared != null || memory.bytes() == 0, mine);
    }
    long[][] parts = InternalCollectives.allgather(comm, mine);
    bytes = new long[parts.length];
    units = new long[parts.length];
    routes = new Route[parts.length];
    for (int rank = 0; rank < parts.length; rank++) {
      bytes[rank] = parts[rank][BYTES];
      units[rank] = parts[rank][UNIT];
      routes[rank] =
          parts[rank][LOCK_SLAB] == NONE
              ? new MessageRoute(comm, rank)
              : directRoute(rank, parts[rank], shared);
    }
    server = mine[LOCK_SLAB] == NONE ? new WindowServer(comm.channel, memory) : null;
    epochs = new Epochs(comm, routes);
    // No rank may drop its part, or access another's, before all have mapped them.
    comm.barrier();
  }

  private void offerDirectAccess(Region memory, boolean needsNoMapping, long[] offer) {
    SharedHeap heap = comm.process.heap();
    SharedHeap.Place place = needsNoMapping ? null : heap.locate(memory);
    ByteBuffer lock =
        needsNoMapping || place != null ? heap.allocate(WindowLock.BYTES, true) : null;
    if (lock != null) {
      Region lockMemory = Regions.mapped(lock, 0, WindowLock.BYTES);
      keptMapped.addAll(List.of(memory, lockMemory));
      publish(requireNonNull(heap.locate(lockMemory)), offer, LOCK_SLAB);
      if (place != null) {
        publish(place, offer, MEMORY_SLAB);
      }
    }
  }

  private static void publish(SharedHeap.Place place, long[] offer, int field) {
    offer[field] = place.slab();
    offer[field + 1] = place.offset();
  }

  private Route directRoute(int rank, long[] part, Region @Nullable [] shared) {
    Region memory = shared != null ? shared[rank] : map(rank, part, MEMORY_SLAB, part[BYTES]);
    return new SharedMemoryRoute(
        comm.channel, rank, memory, new WindowLock(map(rank, part, LOCK_SLAB, WindowLock.BYTES)));
  }

  private Region map(int rank, long[] part, int field, long length) {
    return part[field] == NONE
        ? Regions.EMPTY
        : Regions.mapped(WindowMemory.map(comm, rank, part[field]), part[field + 1], length);
  }

  /** The route for an access to contiguous bytes, if it is direct and needs no further check. */
  public @Nullable SharedMemoryRoute plainRoute(int rank, long displacement, long length) {
    return !Tracing.ON
            && comm.canSkipChecks(rank, 0)
            && routes[rank] instanceof SharedMemoryRoute direct
            && epochs.mayAccess(rank)
            && (displacement | units[rank]) >>> 31 == 0
            && length <= bytes[rank] - displacement * units[rank]
        ? direct
        : null;
  }

  /** Checks the bounds of an access, and starts it as {@link Route#perform} does. */
  public Operation access(
      int operation,
      int rank,
      long displacement,
      @Nullable Layout layout,
      long length,
      Region operand,
      Region result) {
    if (Tracing.ON) {
      Tracing.tracer().accessedWindow(comm.channel, rank, length, operand.bytes() == 0);
    }
    if (length == 0) {
      return Send.SENT;
    }
    long offset = displacement * units[rank];
    long low = layout == null ? 0 : layout.low();
    long high = layout == null ? length : layout.high();
    if (offset < 0
        || Math.multiplyHigh(displacement, units[rank]) != 0
        || low < -offset
        || high > bytes[rank] - offset) {
      throw outside(rank, displacement, offset + low, offset + high - 1);
    }
    if (Checking.ON) {
      epochs.conflicts.add(rank, operation, offset, layout, length, epochs.phaseOf(rank));
    }
    if (Scheduling.ON && WindowOperation.isAtomic(operation)) {
      // Updates by one reduction that fetch nothing give the same result in any order.
      boolean commutes =
          operation == WindowOperation.NO_OP || (operation > 0 && result.bytes() == 0);
      Scheduling.scheduler()
          .accessing(comm.channel, rank, offset + low, offset + high, commutes ? operation : 0);
    }
    return routes[rank].perform(operation, offset, layout, length, operand, result);
  }

  private RuntimeException outside(int rank, long displacement, long first, long last) {
    return comm.error(
        ErrorKind.DISP,
        "was given displacement %d, and so reaches bytes %d to %d of rank %d, whose window has %d bytes."
            .formatted(displacement, first, last, rank, bytes[rank]));
  }

  /** Waits until an access that fetches a value is complete. */
  public void await(Operation access, int rank) {
    epochs.order(rank);
    if (!access.isMet()) {
      // Unlike a plain wait, a flush also reports an access that the owner has refused.
      routes[rank].flush();
    }
  }

  /** Collective. {@code allocatedBytes} is the memory that was allocated for this rank's part. */
  public void close(long allocatedBytes) {
    comm.process.closingCalls.run(() -> epochs.fence(false));
    if (server != null) {
      server.stop();
    }
    long mapped = 0;
    for (int rank = 0; rank < routes.length; rank++) {
      if (routes[rank] instanceof SharedMemoryRoute) {
        mapped += Math.max(bytes[rank], LEAST_MAPPING_BYTES);
      }
    }
    WindowMemory.release(Math.max(mapped, allocatedBytes));
  }
}
