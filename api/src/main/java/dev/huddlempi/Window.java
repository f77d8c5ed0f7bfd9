package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Phase;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.runtime.rma.Epochs;
import dev.huddlempi.runtime.rma.SharedMemoryRoute;
import dev.huddlempi.runtime.rma.WindowEngine;
import dev.huddlempi.runtime.rma.WindowMemory;
import dev.huddlempi.runtime.rma.WindowServer;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.WaitCondition;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Memory that the ranks of a communicator open to each other. Making and closing one is collective.
 *
 * <p>An access, such as {@link #put} or {@link #get}, needs an open epoch on its target. It is
 * complete, and its buffers are free, once that epoch ends or is flushed. Accumulates are atomic.
 *
 * <p>Memory from {@link Mpi#allocate} or {@link #allocate} is mapped by every rank while shared
 * memory has room, so its owner takes no part in an access. A thread of the owner serves accesses
 * to any other memory, also while the program computes.
 */
public final class Window implements AutoCloseable {
  final WindowEngine engine;
  private final Comm comm;
  private final Epochs epochs;
  private final WindowAccesses accesses;

  /** Empty; or this rank's allocated part; or every rank's shared part, and then all as one. */
  private final List<ByteBuffer> mapped;

  private final boolean dynamic;

  /** An open epoch; closing it completes its accesses. */
  public interface Epoch extends AutoCloseable {
    @Override
    void close();
  }

  private Window(Comm parent, @Nullable Region memory, long unit, List<ByteBuffer> mapped) {
    comm = parent.hiddenCopy(CommunicatorState.Role.WINDOW, "a window");
    Region[] shared =
        mapped.size() > 1
            ? mapped.stream().map(part -> Buf.of(part).region()).toArray(Region[]::new)
            : null;
    engine = new WindowEngine(comm.state, memory, unit, shared);
    epochs = engine.epochs;
    accesses = new WindowAccesses(comm.state, engine, true);
    this.mapped = mapped;
    dynamic = memory == null;
  }

  /** A window on this rank's own memory, with displacements that count its items. */
  public static Window create(Comm comm, Buf memory) {
    return create(comm, memory, Math.max(1, memory.type().size()));
  }

  public static Window create(Comm comm, Buf memory, long displacementUnitBytes) {
    if (displacementUnitBytes < 1) {
      throw comm.state.error(
          ErrorKind.DISP,
          "was given a displacement unit of " + displacementUnitBytes + "; it must be 1 or more.");
    }
    return new Window(comm, memory.writable(), displacementUnitBytes, List.of());
  }

  /** A window on new, zeroed {@link #memory} of up to 2 GiB per rank. */
  public static Window allocate(Comm comm, long count, Datatype type) {
    ByteBuffer memory = WindowMemory.allocate(comm.state, bytesOf(comm, count, type));
    return new Window(comm, Buf.of(memory).region(), Math.max(1, type.extent()), List.of(memory));
  }

  /**
   * Like {@link #allocate}, but every rank can load and store all parts, through {@link
   * #sharedMemory}. They lie one after another, and have up to 2 GiB in all.
   */
  public static Window allocateShared(Comm comm, long count, Datatype type) {
    comm.state.checkOpen();
    long hosts = comm.state.countHosts();
    if (hosts > 1) {
      throw comm.state.error(
          ErrorKind.UNSUPPORTED_OPERATION,
          "needs ranks on one host, but those of %s are on %s. Split it by shared memory first."
              .formatted(comm, hosts));
    }
    long[] sizes = comm.allgather((long) bytesOf(comm, count, type));
    ByteBuffer whole =
        WindowMemory.allocateShared(
            comm.state, bytesOf(comm, Arrays.stream(sizes).sum(), Datatype.BYTE));
    List<ByteBuffer> parts = new ArrayList<>();
    int start = 0;
    for (long size : sizes) {
      parts.add(whole.slice(start, (int) size));
      start += (int) size;
    }
    parts.add(whole);
    return new Window(
        comm, Buf.of(parts.get(comm.rank())).region(), Math.max(1, type.extent()), parts);
  }

  /** A window without memory, to which each rank can {@link #attach} some at any time. */
  public static Window dynamic(Comm comm) {
    return new Window(comm, null, 1, List.of());
  }

  private static int bytesOf(Comm comm, long count, Datatype type) {
    long most = Integer.MAX_VALUE / Math.max(1, type.extent());
    if (count < 0 || count > most || type.extent() < 0) {
      throw comm.state.report(ErrorKind.SIZE.outOfRange("a size of", count, most + 1));
    }
    return (int) (count * type.extent());
  }

  /** This rank's part of an allocated window, in native order. */
  public ByteBuffer memory() {
    if (mapped.isEmpty()) {
      throw comm.state.error(ErrorKind.WIN, "needs a window made by allocate or allocateShared.");
    }
    return view(mapped.size() == 1 ? 0 : comm.rank());
  }

  /** MPI's Win_shared_query: any rank's part of a window made by {@link #allocateShared}. */
  public ByteBuffer sharedMemory(int rank) {
    if (mapped.size() <= 1) {
      throw comm.state.error(ErrorKind.WIN, "needs a window made by allocateShared.");
    }
    comm.state.checkInRange(ErrorKind.RANK, "rank", rank, comm.size());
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

  /** Adds memory to a dynamic window, and returns the byte displacement at which it starts. */
  public long attach(Buf memory) {
    return dynamicServer().attach(memory.writable());
  }

  public void detach(long displacement) {
    if (!dynamicServer().detach(displacement)) {
      throw comm.state.error(ErrorKind.BASE, "finds no memory attached at " + displacement + ".");
    }
  }

  private WindowServer dynamicServer() {
    comm.state.checkOpen();
    if (!dynamic) {
      throw comm.state.error(ErrorKind.WIN, "needs a dynamic window.");
    }
    return requireNonNull(engine.server);
  }

  public void put(Buf origin, Target target) {
    accesses.copyTo(origin, target);
  }

  public void get(Buf origin, Target target) {
    accesses.copyFrom(origin, target);
  }

  /** Combines the origin into the target with a predefined operation, or {@link Op#REPLACE}. */
  public void accumulate(Buf origin, Target target, Op op) {
    accesses.combine(origin, target, op);
  }

  /** An accumulate that also fetches the old value. With {@link Op#NO_OP} it only fetches. */
  public void getAccumulate(Buf origin, Buf result, Target target, Op op) {
    accesses.fetch(origin, result, target, op);
  }

  /** A {@link #put} whose request completes when the buffer is free. */
  public Request rput(Buf origin, Target target) {
    return request(accesses.copyTo(origin, target), target);
  }

  /** A {@link #get} whose request completes when the buffer is filled. */
  public Request rget(Buf origin, Target target) {
    return request(accesses.reading(accesses.copyFrom(origin, target), target), target);
  }

  public Request raccumulate(Buf origin, Target target, Op op) {
    return request(accesses.combine(origin, target, op), target);
  }

  public Request rgetAccumulate(Buf origin, Buf result, Target target, Op op) {
    return request(accesses.reading(accesses.fetch(origin, result, target, op), target), target);
  }

  private Request request(Operation access, Target target) {
    if (Checking.ON) {
      epochs.buffers.addRequest(target.rank, access);
    }
    return new Request(comm, access, null);
  }

  /** Combines a long into the target, waits, and returns the long that was there before. */
  public long fetchAndOp(long value, Target target, Op op) {
    SharedMemoryRoute direct =
        op == Op.SUM && target.type == null
            ? engine.plainRoute(target.rank, target.displacement, Long.BYTES)
            : null;
    if (direct != null) {
      return direct.fetchAndAdd(target.displacement * engine.units[target.rank], value);
    }
    long[] word = {value};
    Buf buf = Buf.of(word);
    engine.await(accesses.withOwnBuffers().fetch(buf, buf, target, op), target.rank);
    return word[0];
  }

  /** Replaces one integer if it equals {@code expected}, and fetches what was there before. */
  public void compareAndSwap(Buf expected, Buf replacement, Buf result, Target target) {
    accesses.swap(expected, replacement, result, target);
  }

  /** The same for a long; waits, and returns the long that was there before. */
  public long compareAndSwap(long expected, long replacement, Target target) {
    long[] word = {replacement};
    Buf buf = Buf.of(word);
    engine.await(
        accesses.withOwnBuffers().swap(Buf.of(new long[] {expected}), buf, buf, target),
        target.rank);
    return word[0];
  }

  /** Collective: completes all accesses so far, and lets every rank access every other. */
  public void fence() {
    epochs.fence(true);
  }

  /** A {@link #fence} that no access follows: MPI_MODE_NOSUCCEED. */
  public void lastFence() {
    epochs.fence(false);
  }

  /** Waits until no other rank has the target locked, and keeps them out until {@link #unlock}. */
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
    epochs.flush(rank);
  }

  public void flushAll() {
    epochs.flushAll();
  }

  /** Orders this rank's own loads and stores of window memory with other ranks' accesses. */
  public void sync() {
    comm.state.checkOpen();
    if (Scheduling.ON) {
      Scheduling.scheduler().yieldTurn();
    }
    if (Checking.ON) {
      Phase.end();
    }
    if (engine.server != null) {
      comm.state.process.endpoint.test(WaitCondition.NEVER);
    }
    VarHandle.fullFence();
  }

  /** Lets a group access this rank, until {@link #await} sees that all of them have completed. */
  public Epoch post(Group origins) {
    epochs.post(ranksOf(origins));
    return () -> comm.state.process.closingCalls.run(this::await);
  }

  /** Waits until a group has posted, and lets this rank access it until {@link #complete}. */
  public Epoch start(Group targets) {
    epochs.start(ranksOf(targets));
    return this::complete;
  }

  private int[] ranksOf(Group group) {
    comm.state.checkOpen();
    return Arrays.stream(comm.checkSubgroup(group).members()).map(comm.group()::indexOf).toArray();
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
    ErrorKind.RANK.checkInRange("rank", rank, comm.size());
    return dynamic ? 0 : engine.bytes[rank];
  }

  /** The bytes that a displacement counts at a rank. */
  public long displacementUnit(int rank) {
    ErrorKind.RANK.checkInRange("rank", rank, comm.size());
    return engine.units[rank];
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
    if (!comm.state.isFreed()) {
      engine.close(mapped.isEmpty() ? 0 : memory().capacity());
      comm.close();
    }
  }
}
