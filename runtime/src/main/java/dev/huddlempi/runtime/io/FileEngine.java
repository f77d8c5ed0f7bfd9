package dev.huddlempi.runtime.io;

import dev.huddlempi.runtime.communicator.Agreement;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.InternalCollectives;
import dev.huddlempi.runtime.datatype.External32;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.Tracing;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** What lies behind a file's handle. It places each access, and chooses how to carry it out. */
public final class FileEngine {
  public final Agreement agreement;
  public final LocalFile file;
  public final AtomicLong ownPointer = new AtomicLong();
  public final SharedPointer sharedPointer;
  public volatile FileView view;
  public volatile boolean atomic;

  /** Whether a split collective has begun and not ended. */
  public boolean splitOpen;

  private final CommunicatorState comm;
  private final Path path;
  private final TwoPhaseIo twoPhase;

  /** Where an access starts: at a given offset, at this rank's pointer, or at the shared one. */
  public enum Positioning {
    EXPLICIT,
    INDIVIDUAL,
    SHARED
  }

  /** A read or write with checked arguments. The offset counts only if it is explicit. */
  public record Access(boolean writes, Positioning positioning, long offset, TypedRegion buffer) {}

  /** The data of an access in the file's representation, and where in the view it starts. */
  private record Placed(Access access, long position, Region data) {}

  private FileEngine(CommunicatorState comm, Path path, LocalFile file, FileView view) {
    this.comm = comm;
    this.path = path;
    this.file = file;
    this.view = view;
    agreement = new Agreement(comm);
    sharedPointer = new SharedPointer(comm);
    twoPhase = new TwoPhaseIo(comm, file);
  }

  /** Collective. Only rank 0 creates the file; the others then open what it has made. */
  public static FileEngine open(
      CommunicatorState comm, Path path, Set<StandardOpenOption> options, FileView view) {
    Agreement agreement = new Agreement(comm);
    List<LocalFile> opened = new ArrayList<>();
    try {
      agreement.runAtRankZero(() -> opened.add(new LocalFile(path, options, true)));
      agreement.run(
          comm.rank() == 0 ? () -> {} : () -> opened.add(new LocalFile(path, options, false)));
      requireSameFile(comm, path, opened.get(0));
      return new FileEngine(comm, path, opened.get(0), view);
    } catch (RuntimeException failure) {
      opened.forEach(LocalFile::close);
      throw failure;
    }
  }

  /** Two hosts know one file by different numbers, so between hosts only its name is compared. */
  private static void requireSameFile(CommunicatorState comm, Path path, LocalFile file) {
    long[][] all =
        InternalCollectives.allgather(
            comm, file.identity().hashCode(), String.valueOf(path.getFileName()).hashCode());
    Map<Integer, Integer> firstOnHost = new HashMap<>();
    for (int rank = 0; rank < all.length; rank++) {
      Integer neighbor = firstOnHost.putIfAbsent(comm.hostOf(rank), rank);
      if (neighbor == null ? all[rank][1] != all[0][1] : all[rank][0] != all[neighbor][0]) {
        throw ErrorKind.NOT_SAME.error(
            "was given \""
                + path
                + "\", and another rank another file. Open a file of one rank's own on a communicator of that rank alone.");
      }
    }
  }

  /** Collective, within an open: moves all pointers to the end of the file, or else closes it. */
  public void seekToEnd() {
    try {
      agreement.runAtRankZero(() -> sharedPointer.set(file.size()));
      agreement.run(() -> ownPointer.set(sharedPointer.advance(0)));
    } catch (RuntimeException failure) {
      file.close();
      throw failure;
    }
  }

  public void checkOpen() {
    if (comm.isFreed()) {
      throw ErrorKind.FILE.error("was called on \"" + path + "\", which is closed.");
    }
    comm.checkOpen();
  }

  /** Starts a collective call, and checks that the other ranks are in the same one. */
  public void enter(String call) {
    checkOpen();
    agreement.requireSameCall(call);
    agreement.run(
        () -> {
          if (splitOpen) {
            throw ErrorKind.REQUEST.error(
                "comes while a split collective is under way. End that first.");
          }
        });
  }

  /** Collective. */
  public void close(boolean deletes) {
    comm.process.closingCalls.run(() -> enter("close"));
    sharedPointer.close();
    try {
      agreement.run(
          () -> {
            try (file) {
              if (!deletes) {
                file.sync();
              }
            }
          });
      if (deletes) {
        agreement.runAtRankZero(() -> LocalFile.delete(path));
      }
    } finally {
      comm.free();
    }
  }

  /** An access of this rank alone. Returns the bytes that it has moved. */
  public long independent(Access access) {
    Placed placed = place(access, advance(access, view.etypesIn(checked(access).buffer)));
    return finish(placed, moveIndependently(placed));
  }

  /** A collective access. At the shared pointer, the ranks' data lie in rank order. */
  public long collective(Supplier<Access> arguments) {
    Access access = agreement.get(() -> checked(arguments.get()));
    long etypes = view.etypesIn(access.buffer);
    long offset =
        access.positioning == Positioning.SHARED ? advanceInOrder(etypes) : advance(access, etypes);
    Placed placed = agreement.get(() -> withinFile(place(access, offset)));
    // Two-phase I/O would mix overlapping writes, which atomic mode must keep whole.
    boolean aggregates =
        !atomic && twoPhase.isWorthwhile(view, placed.position, placed.data.bytes());
    return finish(
        placed,
        agreement.get(() -> aggregates ? moveInTwoPhases(placed) : moveIndependently(placed)));
  }

  /** Checks an access against the view. */
  private Access checked(Access access) {
    view.position(access.offset, access.buffer.bytes());
    view.etypesIn(access.buffer);
    return access;
  }

  private long advance(Access access, long etypes) {
    return switch (access.positioning) {
      case EXPLICIT -> access.offset;
      case INDIVIDUAL -> ownPointer.getAndAdd(etypes);
      case SHARED -> sharedPointer.advance(etypes);
    };
  }

  private long advanceInOrder(long etypes) {
    long[][] sizes = InternalCollectives.allgather(comm, etypes);
    long total = Arrays.stream(sizes).mapToLong(size -> size[0]).sum();
    long start = comm.rank() == 0 ? sharedPointer.advance(total) : 0;
    return InternalCollectives.allgather(comm, start)[0][0]
        + Arrays.stream(sizes, 0, comm.rank()).mapToLong(size -> size[0]).sum();
  }

  private Placed place(Access access, long offset) {
    Region memory = access.buffer.region();
    long position = view.position(offset, memory.bytes());
    Region data = view.external32 ? Regions.allocate(memory.bytes()) : memory;
    if (view.external32 && access.writes) {
      External32.convert(access.buffer.type(), memory, data);
    }
    return new Placed(access, position, data);
  }

  /** Cuts a read short at the end of the file, so that aggregators get only what they can serve. */
  private Placed withinFile(Placed placed) {
    if (placed.access.writes || !view.ascending || atomic) {
      return placed;
    }
    long start = placed.position;
    long end = view.firstAtOrAfter(file.size(), start, start + placed.data.bytes());
    return new Placed(placed.access, start, placed.data.slice(0, end - start));
  }

  private long moveIndependently(Placed placed) {
    IndependentIo io = new IndependentIo(file, view.layout, placed.position, placed.data);
    LongSupplier move = placed.access.writes ? io::write : io::read;
    return atomic ? sharedPointer.locked(placed.access.writes, move) : move.getAsLong();
  }

  private long moveInTwoPhases(Placed placed) {
    twoPhase.transfer(placed.access.writes, view, placed.position, placed.data);
    return placed.data.bytes();
  }

  private long finish(Placed placed, long bytes) {
    TypedRegion buffer = placed.access.buffer;
    if (view.external32 && !placed.access.writes) {
      External32.convert(buffer.type(), placed.data.slice(0, bytes), buffer.region());
    }
    comm.throwIfCopyFailed();
    if (Tracing.ON) {
      Tracing.tracer().accessedFile(bytes);
    }
    return bytes;
  }
}
