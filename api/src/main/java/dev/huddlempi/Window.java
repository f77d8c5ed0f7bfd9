package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.spi.SharedHeap;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Memory that the ranks of a communicator open to each other. Making and closing one is collective.
 *
 * <p>Memory from {@link Mpi#allocate} or {@link #allocate} is mapped by every rank, so its owner
 * takes no part in an access. Any other is served by a thread of its owner, also while that
 * computes.
 */
public final class Window extends OneSided implements AutoCloseable {
  private static final int RECLAIM_RETRIES = 4;

  /**
   * Lets the JVM's cleaners unmap and delete what a collection has found; doubles at each retry.
   */
  private static final long RECLAIM_NANOS = 20_000_000;

  private final List<ByteBuffer> mapped;
  private final boolean dynamic;

  /** An open epoch; closing it completes its accesses. */
  public interface Epoch extends AutoCloseable {
    @Override
    void close();
  }

  private Window(Comm comm, Exposure exposure, List<ByteBuffer> mapped, boolean dynamic) {
    super(comm, exposure);
    this.mapped = mapped;
    this.dynamic = dynamic;
  }

  /** A window on this rank's own memory, with displacements that count its items. */
  public static Window create(Comm comm, Buf memory) {
    return create(comm, memory, Math.max(1, memory.type().size()));
  }

  public static Window create(Comm comm, Buf memory, long displacementUnitBytes) {
    if (displacementUnitBytes < 1) {
      throw comm.error(
          ErrorClass.DISP,
          "was given a displacement unit of " + displacementUnitBytes + "; it must be 1 or more.");
    }
    return open(comm, memory.writable(), displacementUnitBytes, List.of());
  }

  /** A window on new, zeroed {@link #memory} of up to 2 GiB per rank. */
  public static Window allocate(Comm comm, long count, Datatype type) {
    int bytes = bytesOf(comm, count, type);
    ByteBuffer shared = comm.session().heap().allocate(bytes, comm.session().hasFastPaths());
    ByteBuffer memory = shared != null ? shared : Mpi.allocate(bytes);
    return open(comm, Buf.of(memory).region(), Math.max(1, type.extent()), List.of(memory));
  }

  private static Window open(Comm comm, Region memory, long unit, List<ByteBuffer> mapped) {
    Comm own = ownComm(comm);
    return new Window(own, new Exposure(own, memory, unit, null), mapped, false);
  }

  /**
   * Like {@link #allocate}, but every rank can load and store all parts, through {@link
   * #sharedMemory}. They lie one after another, and have up to 2 GiB in all.
   */
  public static Window allocateShared(Comm comm, long count, Datatype type) {
    comm.checkOpen();
    long hosts = IntStream.range(0, comm.size()).map(comm::hostOf).distinct().count();
    if (hosts > 1) {
      throw comm.error(
          ErrorClass.UNSUPPORTED_OPERATION,
          "needs ranks on one host, but those of "
              + comm
              + " are on "
              + hosts
              + ". Split it by shared memory first.");
    }
    long[] sizes = comm.allgather((long) bytesOf(comm, count, type));
    Comm own = ownComm(comm);
    ByteBuffer whole =
        allocateAtRankZero(own, bytesOf(comm, Arrays.stream(sizes).sum(), Datatype.BYTE));
    List<ByteBuffer> parts = new ArrayList<>();
    int start = 0;
    for (long size : sizes) {
      parts.add(whole.slice(start, (int) size));
      start += (int) size;
    }
    Region[] common = parts.stream().map(part -> Buf.of(part).region()).toArray(Region[]::new);
    parts.add(whole);
    return new Window(
        own,
        new Exposure(own, common[own.rank()], Math.max(1, type.extent()), common),
        parts,
        false);
  }

  private static ByteBuffer allocateAtRankZero(Comm comm, int bytes) {
    ByteBuffer memory = tryAllocateAtRankZero(comm, bytes);
    for (int retry = 0; memory == null && retry < RECLAIM_RETRIES; retry++) {
      // Memory that was dropped keeps its room until every rank that mapped it has collected it.
      System.gc();
      LockSupport.parkNanos(RECLAIM_NANOS << retry);
      comm.barrier();
      memory = tryAllocateAtRankZero(comm, bytes);
    }
    if (memory == null) {
      throw comm.error(
          ErrorClass.NO_MEM,
          "finds no room for "
              + bytes
              + " bytes of shared memory. In a container, enlarge /dev/shm.");
    }
    return memory;
  }

  private static @Nullable ByteBuffer tryAllocateAtRankZero(Comm comm, int bytes) {
    SharedHeap heap = comm.session().heap();
    ByteBuffer memory = comm.rank() == 0 ? heap.allocate(Math.max(1, bytes), true) : null;
    SharedHeap.Place place = memory == null ? null : heap.locate(Buf.of(memory).region());
    int[] where = place == null ? new int[] {-1, 0} : new int[] {place.slab(), place.offset()};
    comm.bcast(Buf.of(where), 0);
    if (where[0] < 0) {
      return null;
    }
    return memory != null
        ? memory.slice(0, bytes)
        : Exposure.map(comm, 0, where[0]).slice(where[1], bytes);
  }

  /** A window without memory, to which each rank can {@link #attach} some at any time. */
  public static Window dynamic(Comm comm) {
    Comm own = ownComm(comm);
    return new Window(own, new Exposure(own, null, 1, null), List.of(), true);
  }

  private static Comm ownComm(Comm comm) {
    // Unlike a dup, a split runs no attribute callback.
    Comm own = comm.split(0, 0);
    own.describeAs(Communicator.Role.WINDOW, "a window");
    return own;
  }

  private static int bytesOf(Comm comm, long count, Datatype type) {
    long most = Integer.MAX_VALUE / Math.max(1, type.extent());
    if (count < 0 || count > most || type.extent() < 0) {
      throw comm.error(ErrorClass.SIZE, Checks.outOfRange("a size of", count, most + 1));
    }
    return (int) (count * type.extent());
  }

  /** This rank's part of an allocated window, in native order. */
  public ByteBuffer memory() {
    if (mapped.isEmpty()) {
      throw comm.error(ErrorClass.WIN, "needs a window made by allocate or allocateShared.");
    }
    return view(mapped.size() == 1 ? 0 : comm.rank());
  }

  /** MPI's Win_shared_query: any rank's part of a window made by {@link #allocateShared}. */
  public ByteBuffer sharedMemory(int rank) {
    if (mapped.size() <= 1) {
      throw comm.error(ErrorClass.WIN, "needs a window made by allocateShared.");
    }
    if (rank < 0 || rank >= comm.size()) {
      throw comm.error(ErrorClass.RANK, Checks.outOfRange("rank", rank, comm.size()));
    }
    return view(rank);
  }

  /** All parts of a window made by {@link #allocateShared}, as one buffer. */
  public ByteBuffer sharedMemory() {
    sharedMemory(0);
    return view(comm.size());
  }

  private ByteBuffer view(int index) {
    return mapped.get(index).duplicate().order(ByteOrder.nativeOrder());
  }

  /**
   * Adds memory to a dynamic window, and returns the displacement, in bytes, at which it starts.
   */
  public long attach(Buf memory) {
    return dynamicServer().attach(memory.writable());
  }

  public void detach(long displacement) {
    if (!dynamicServer().detach(displacement)) {
      throw comm.error(ErrorClass.BASE, "finds no memory attached at " + displacement + ".");
    }
  }

  private WindowServer dynamicServer() {
    comm.checkOpen();
    if (!dynamic) {
      throw comm.error(ErrorClass.WIN, "needs a dynamic window.");
    }
    return requireNonNull(exposure.server);
  }

  /** Collective: completes all accesses so far, and lets every rank access every other. */
  public void fence() {
    epochs.fence(true);
  }

  /** A {@link #fence} that no access follows: MPI_MODE_NOSUCCEED. */
  public void lastFence() {
    epochs.fence(false);
  }

  /**
   * Waits until no other rank has a lock on the target, and keeps them out until {@link #unlock}.
   */
  public Epoch lock(int rank) {
    epochs.lock(rank, true);
    return () -> unlock(rank);
  }

  /** A lock that other ranks can hold at the same time. */
  public Epoch lockShared(int rank) {
    epochs.lock(rank, false);
    return () -> unlock(rank);
  }

  public void unlock(int rank) {
    epochs.unlock(rank);
  }

  /** A shared lock on every rank. It is not collective. */
  public Epoch lockAll() {
    epochs.lockAll();
    return this::unlockAll;
  }

  public void unlockAll() {
    epochs.unlockAll();
  }

  /** Completes the accesses to a locked rank, here and there. It serves for flush_local, too. */
  public void flush(int rank) {
    if (epochs.checkLocked(rank)) {
      epochs.order(rank);
      exposure.routes[rank].flush();
    }
  }

  public void flushAll() {
    epochs.flushAll();
  }

  /** Orders this rank's own loads and stores of window memory with other ranks' accesses. */
  public void sync() {
    comm.checkOpen();
    if (exposure.server != null) {
      comm.channel().endpoint().test(WaitCondition.NEVER);
    }
    VarHandle.fullFence();
  }

  /** Lets a group access this rank, until {@link #await} sees that all of them have completed. */
  public Epoch post(Group origins) {
    epochs.post(origins);
    return () -> comm.session().closingCalls().run(this::await);
  }

  /** Waits until a group has posted, and lets this rank access it until {@link #complete}. */
  public Epoch start(Group targets) {
    epochs.start(targets);
    return this::complete;
  }

  public void complete() {
    epochs.complete();
  }

  /** MPI's Win_wait. */
  public void await() {
    epochs.endExposure(true);
  }

  /** Does what {@link #await} does if that takes no waiting, and returns whether it did. */
  public boolean test() {
    return epochs.endExposure(false);
  }

  public Group group() {
    return comm.group();
  }

  /** The size of a rank's part, in bytes; 0 in a dynamic window. */
  public long bytes(int rank) {
    Checks.inRange(ErrorClass.RANK, "rank", rank, comm.size());
    return dynamic ? 0 : exposure.bytes[rank];
  }

  /** The bytes that a displacement counts at a rank. */
  public long displacementUnit(int rank) {
    Checks.inRange(ErrorClass.RANK, "rank", rank, comm.size());
    return exposure.units[rank];
  }

  public String name() {
    return comm.name();
  }

  public void setName(String name) {
    comm.setName(name);
  }

  public Info info() {
    return comm.info();
  }

  public void setInfo(Info hints) {
    comm.setInfo(hints);
  }

  public Attributes attributes() {
    return comm.attributes();
  }

  /** A window starts with its communicator's handler. */
  public void setErrorHandler(ErrorHandler handler) {
    comm.setErrorHandler(handler);
  }

  /** Collective. Allocated memory stays valid for as long as the program refers to it. */
  @Override
  public void close() {
    if (comm.isFreed()) {
      return;
    }
    comm.session().closingCalls().run(this::lastFence);
    if (exposure.server != null) {
      exposure.server.stop();
    }
    comm.close();
    DroppedMappings.add(
        Math.max(exposure.mappedBytes(), mapped.isEmpty() ? 0 : memory().capacity()));
  }
}
