package dev.huddlempi.dialect;

import static dev.huddlempi.dialect.Extensions.API;

import dev.huddlempi.Communicator;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Status;
import dev.huddlempi.Window;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.rma.SharedMemoryRoute;
import dev.huddlempi.runtime.rma.WindowEngine;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.unsafe.Addresses;
import dev.huddlempi.transport.unsafe.RawCopy;
import java.lang.ref.Reference;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of short messages and window accesses, which makes no view of the buffer and
 * allocates nothing. Each call may decline, and then the dialect takes the ordinary path, which
 * also reports any error. Buffers are as {@link RawBuffers#view} takes them.
 */
public final class FastPathCalls {
  private static final Receive.Outcome<Status> STATUSES = API.statusFactory();
  private static final Status FROM_NOBODY =
      STATUSES.of(Mpi.PROC_NULL, Mpi.ANY_TAG, 0, TypeStamp.MIXED);

  private FastPathCalls() {}

  /** A standard send that needs no waiting. */
  public static boolean trySend(
      Communicator comm,
      @Nullable Object buffer,
      long originBytes,
      int count,
      @Nullable Datatype type,
      int to,
      int tag) {
    CommunicatorState state = API.stateOf(comm);
    if (Tracing.ON || type == null || !state.canSkipChecks(to == Mpi.PROC_NULL ? 0 : to, tag)) {
      return false;
    }
    if (to == Mpi.PROC_NULL) {
      return true;
    }
    TypeMap map = API.mapOf(type);
    long bytes = map.denseBytes(count);
    long address = Addresses.ofRange(buffer, originBytes, bytes);
    boolean sent =
        address != Addresses.NONE
            && state.channel.trySend(Addresses.baseOf(buffer), address, bytes, to, tag, map.stamp);
    Reference.reachabilityFence(buffer);
    return sent;
  }

  /**
   * Null if it declines. With {@code wait} it polls first, and if it then declines, a blocking
   * receive has to follow.
   */
  public static @Nullable Status tryReceive(
      Communicator comm,
      @Nullable Object buffer,
      long originBytes,
      int count,
      @Nullable Datatype type,
      int from,
      int tag,
      boolean wait) {
    CommunicatorState state = API.stateOf(comm);
    if (type == null || !state.canSkipReceiveChecks(from == Mpi.PROC_NULL ? 0 : from, tag)) {
      return null;
    }
    if (from == Mpi.PROC_NULL) {
      return FROM_NOBODY;
    }
    long bytes = API.mapOf(type).denseBytes(count);
    long address = Addresses.ofRange(buffer, originBytes, bytes);
    int source = from == Mpi.ANY_SOURCE ? Channel.ANY : from;
    Status status =
        address == Addresses.NONE
            ? null
            : state.channel.tryReceive(
                Addresses.baseOf(buffer), address, bytes, source, tag, wait, STATUSES);
    Reference.reachabilityFence(buffer);
    return status;
  }

  /** Whether a receive's arguments are certainly valid, so that a sendrecv may send first. */
  public static boolean isPlainReceive(
      Communicator comm,
      @Nullable Object buffer,
      int count,
      @Nullable Datatype type,
      int from,
      int tag) {
    return type != null
        && API.stateOf(comm).canSkipReceiveChecks(from == Mpi.PROC_NULL ? 0 : from, tag)
        && (from == Mpi.PROC_NULL
            || Addresses.ofRange(buffer, 0, API.mapOf(type).denseBytes(count)) != Addresses.NONE);
  }

  /** A put or a get, with a direct buffer and the same type and count at both ends. */
  public static boolean tryCopy(
      Window window,
      boolean put,
      @Nullable Buffer buffer,
      int count,
      @Nullable Datatype type,
      int rank,
      int displacement) {
    WindowEngine engine = API.windowOf(window);
    long bytes = type == null ? -1 : API.mapOf(type).denseBytes(count);
    long address = Addresses.ofDirect(buffer, bytes);
    SharedMemoryRoute route =
        address == Addresses.NONE ? null : engine.plainRoute(rank, displacement, bytes);
    if (route == null) {
      return false;
    }
    route.copy(put, displacement * engine.units[rank], address, bytes);
    Reference.reachabilityFence(buffer);
    return true;
  }

  /** Adds a long and fetches the old one, with direct buffers. */
  public static boolean tryFetchAndAdd(
      Window window,
      @Nullable Buffer operand,
      @Nullable Buffer result,
      int rank,
      int displacement) {
    WindowEngine engine = API.windowOf(window);
    long from = Addresses.ofDirect(operand, Long.BYTES);
    long to = Addresses.ofDirect(result, Long.BYTES);
    SharedMemoryRoute route = engine.plainRoute(rank, displacement, Long.BYTES);
    if (route == null || from == Addresses.NONE || to == Addresses.NONE) {
      return false;
    }
    RawCopy.putLong(
        null,
        to,
        route.fetchAndAdd(displacement * engine.units[rank], RawCopy.getLong(null, from)));
    Reference.reachabilityFence(operand);
    Reference.reachabilityFence(result);
    return true;
  }
}
