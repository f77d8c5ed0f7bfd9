package dev.huddlempi;

import dev.huddlempi.FileAccess.Positioning;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Carries out an open file's reads and writes: checks them, places them, and picks their way. */
final class FileTraffic {
  final AtomicLong ownPointer = new AtomicLong();
  final SharedPointer sharedPointer;
  volatile Tiling tiling;
  volatile boolean atomic;

  private final Comm comm;
  private final Accord accord;
  private final Storage storage;
  private final FileModes modes;
  private final TwoPhaseIo twoPhase;

  /** The data of an access in the file's representation, and where in the view it starts. */
  private record Placed(FileAccess access, long position, Region data) {}

  FileTraffic(Comm comm, Storage storage, FileModes modes) {
    this.comm = comm;
    this.storage = storage;
    this.modes = modes;
    accord = new Accord(comm);
    sharedPointer = new SharedPointer(comm);
    twoPhase = new TwoPhaseIo(comm, storage);
    tiling =
        new Tiling(
            new MpiFile.View(0, Datatype.BYTE, Datatype.BYTE, MpiFile.Representation.NATIVE), true);
  }

  Status alone(FileAccess access) {
    Placed placed = place(access, advance(access, check(access)));
    return finish(placed, moveAlone(placed));
  }

  /** Collective. At the shared pointer, the ranks' data lie in rank order. */
  Status together(FileAccess access) {
    long etypes = accord.get(() -> check(access));
    long offset =
        access.positioning() == Positioning.SHARED
            ? advanceInOrder(etypes)
            : advance(access, etypes);
    Placed placed = accord.get(() -> withinFile(place(access, offset)));
    // Blocks would mix overlapping writes, which atomic mode must keep whole.
    boolean gathers = !atomic && twoPhase.pays(tiling, placed.position, placed.data.bytes());
    return finish(placed, accord.get(() -> gathers ? moveTogether(placed) : moveAlone(placed)));
  }

  /** Returns the size of the access, in etypes. */
  private long check(FileAccess access) {
    modes.requireAccess(access.writes());
    if (access.positioning() != Positioning.SHARED) {
      modes.requireRandomAccess();
    }
    tiling.position(access.offset(), access.memory().bytes());
    return tiling.etypesIn(access.buf());
  }

  private long advance(FileAccess access, long etypes) {
    return switch (access.positioning()) {
      case EXPLICIT -> access.offset();
      case INDIVIDUAL -> ownPointer.getAndAdd(etypes);
      case SHARED -> sharedPointer.advance(etypes);
    };
  }

  private long advanceInOrder(long etypes) {
    long upToMine = comm.scan(etypes, Op.SUM);
    int last = comm.size() - 1;
    long first = comm.bcast(comm.rank() == last ? sharedPointer.advance(upToMine) : 0, last);
    return first + upToMine - etypes;
  }

  private boolean converts() {
    return tiling.view.representation() == MpiFile.Representation.EXTERNAL32;
  }

  private Placed place(FileAccess access, long offset) {
    Region memory = access.memory();
    long position = tiling.position(offset, memory.bytes());
    Region data = converts() ? Regions.allocate(memory.bytes()) : memory;
    if (converts() && access.writes()) {
      External32.convert(access.buf().type(), memory, data);
    }
    return new Placed(access, position, data);
  }

  /** Cuts a read short at the end of the file, so that aggregators get only what they can serve. */
  private Placed withinFile(Placed placed) {
    if (placed.access.writes() || !tiling.ascending || atomic) {
      return placed;
    }
    long start = placed.position;
    long end = tiling.firstAtOrAfter(storage.size(), start, start + placed.data.bytes());
    return new Placed(placed.access, start, placed.data.slice(0, end - start));
  }

  private long moveAlone(Placed placed) {
    IndependentIo io = new IndependentIo(storage, tiling.layout, placed.position, placed.data);
    boolean writes = placed.access.writes();
    LongSupplier move = writes ? io::write : io::read;
    return atomic ? sharedPointer.locked(writes, move) : move.getAsLong();
  }

  private long moveTogether(Placed placed) {
    twoPhase.transfer(placed.access.writes(), tiling, placed.position, placed.data);
    return placed.data.bytes();
  }

  private Status finish(Placed placed, long bytes) {
    FileAccess access = placed.access;
    if (converts() && !access.writes()) {
      External32.convert(access.buf().type(), placed.data.slice(0, bytes), access.memory());
    }
    comm.checkCopies();
    return Status.OF_MESSAGE.of(Mpi.ANY_SOURCE, Mpi.ANY_TAG, bytes, Stamp.MIXED);
  }
}
