package dev.huddlempi;

import static dev.huddlempi.runtime.io.FileEngine.Positioning.EXPLICIT;
import static dev.huddlempi.runtime.io.FileEngine.Positioning.INDIVIDUAL;
import static dev.huddlempi.runtime.io.FileEngine.Positioning.SHARED;

import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.PendingBuffers;
import dev.huddlempi.runtime.communicator.Agreement;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.runtime.io.FileEngine;
import dev.huddlempi.runtime.io.FileEngine.Positioning;
import dev.huddlempi.runtime.io.FileView;
import dev.huddlempi.runtime.io.LocalFile;
import dev.huddlempi.transport.memory.Region;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A file that the ranks of a communicator have opened together. Its errors are always thrown,
 * whatever the communicator's handler. A collective call that fails at one rank throws at all.
 */
public final class MpiFile extends FileTransfers<Status> implements AutoCloseable {
  /** As the displacement of a sequential file's view: where the shared pointer is now. */
  public static final long DISPLACEMENT_CURRENT = Long.MIN_VALUE;

  /** A file is opened with exactly one of READ_ONLY, WRITE_ONLY and READ_WRITE. */
  public enum Mode {
    /** Creates the file if it is missing. One that exists keeps its contents. */
    CREATE,
    READ_ONLY,
    WRITE_ONLY,
    READ_WRITE,
    DELETE_ON_CLOSE,
    /** A promise that nobody else opens the file. It has no effect. */
    UNIQUE_OPEN,
    /** With CREATE: fails if the file exists. */
    EXCLUSIVE,
    /** All pointers start at the end of the file. */
    APPEND,
    /** Allows only the shared and ordered reads and writes. */
    SEQUENTIAL
  }

  /** What a seek counts from. */
  public enum Whence {
    START,
    CURRENT,
    END
  }

  /** How data is stored in the file. */
  public enum Representation {
    /** As in memory. */
    NATIVE,
    /** Big-endian, and without padding for alignment. */
    EXTERNAL32;

    TypeMap inFile(Datatype type) {
      return this == NATIVE ? type.map : type.unaligned();
    }
  }

  /**
   * The part of a file that a rank sees: copies of the filetype, one after another from a
   * displacement in bytes. Offsets and pointers count its etypes.
   */
  public record View(
      long displacement, Datatype etype, Datatype filetype, Representation representation) {}

  /** A split collective that has begun. A file has one at a time. */
  public final class Split {
    private final Status status;

    private Split(Status status) {
      this.status = status;
    }

    public Status end() {
      if (split != this) {
        throw ErrorKind.REQUEST.error("ends a split collective that has ended already.");
      }
      split = null;
      engine.splitOpen = false;
      return status;
    }
  }

  final FileEngine engine;
  private final Comm comm;
  private final FileModes modes;
  private final Agreement agreement;
  private volatile View view;
  private @Nullable Split split;

  private MpiFile(Comm comm, Path path, FileModes modes) {
    this.comm = comm;
    this.modes = modes;
    agreement = new Agreement(comm.state);
    agreement.run(modes::validate);
    agreement.requireSame("modes", modes.asSet());
    view = new View(0, Datatype.BYTE, Datatype.BYTE, Representation.NATIVE);
    engine = FileEngine.open(comm.state, path, modes.options(), check(view));
    if (modes.has(Mode.APPEND)) {
      engine.seekToEnd();
    }
  }

  /** Collective. All ranks name the same file, with the same modes. The first view is of bytes. */
  public static MpiFile open(Comm comm, Path path, Mode... modes) {
    Comm own = comm.hiddenCopy(CommunicatorState.Role.FILE, "the file \"" + path + "\"");
    own.setErrorHandler(ErrorHandler.THROW);
    try {
      return new MpiFile(own, path, new FileModes(modes));
    } catch (MpiException failure) {
      own.close();
      throw failure;
    }
  }

  /** Not collective. */
  public static void delete(Path path) {
    LocalFile.delete(path);
  }

  /** The reads and writes that return a request. None waits for a call of another rank. */
  public FileTransfers<Request> nonblocking() {
    return new FileTransfers<>() {
      @Override
      Request independent(boolean writes, Positioning positioning, long offset, Buf buf) {
        Request done =
            Request.completed(comm, MpiFile.this.independent(writes, positioning, offset, buf));
        return Checking.ON ? done.trackedForCheck(buf.region(), !writes) : done;
      }

      @Override
      Request collective(boolean writes, Positioning positioning, long offset, Buf buf) {
        return independent(writes, positioning, offset, buf);
      }
    };
  }

  @Override
  Status independent(boolean writes, Positioning positioning, long offset, Buf buf) {
    engine.checkOpen();
    return statusOf(engine.independent(check(writes, positioning, offset, buf)));
  }

  @Override
  Status collective(boolean writes, Positioning positioning, long offset, Buf buf) {
    engine.enter((writes ? "write" : "read") + (positioning == SHARED ? "Ordered" : ""));
    return statusOf(engine.collective(() -> check(writes, positioning, offset, buf)));
  }

  private FileEngine.Access check(boolean writes, Positioning positioning, long offset, Buf buf) {
    modes.requireAccess(writes);
    if (positioning != SHARED) {
      modes.requireRandomAccess();
    }
    Region memory = writes ? buf.region() : buf.writable();
    if (Checking.ON) {
      PendingBuffers.checkFree(memory, !writes);
    }
    return new FileEngine.Access(
        writes, positioning, offset, new TypedRegion(memory, buf.type().map, buf.count()));
  }

  private static Status statusOf(long bytes) {
    return Status.OF_MESSAGE.of(Mpi.ANY_SOURCE, Mpi.ANY_TAG, bytes, TypeStamp.MIXED);
  }

  /** Collective: reads at the shared pointer, one rank after another in rank order. */
  public Status readOrdered(Buf buf) {
    return collective(false, SHARED, 0, buf);
  }

  public Status writeOrdered(Buf buf) {
    return collective(true, SHARED, 0, buf);
  }

  public Split readAllBegin(Buf buf) {
    return begin(false, INDIVIDUAL, 0, buf);
  }

  public Split writeAllBegin(Buf buf) {
    return begin(true, INDIVIDUAL, 0, buf);
  }

  public Split readAtAllBegin(long offset, Buf buf) {
    return begin(false, EXPLICIT, offset, buf);
  }

  public Split writeAtAllBegin(long offset, Buf buf) {
    return begin(true, EXPLICIT, offset, buf);
  }

  public Split readOrderedBegin(Buf buf) {
    return begin(false, SHARED, 0, buf);
  }

  public Split writeOrderedBegin(Buf buf) {
    return begin(true, SHARED, 0, buf);
  }

  private Split begin(boolean writes, Positioning positioning, long offset, Buf buf) {
    Split begun = new Split(collective(writes, positioning, offset, buf));
    split = begun;
    engine.splitOpen = true;
    return begun;
  }

  /** Collective: a view of native data. */
  public void setView(long displacement, Datatype etype, Datatype filetype) {
    setView(displacement, etype, filetype, Representation.NATIVE);
  }

  /**
   * Collective: sets this rank's view, and all pointers to 0. The representation and the etype's
   * extent are the same at all ranks.
   */
  public void setView(
      long displacement, Datatype etype, Datatype filetype, Representation representation) {
    engine.enter("setView");
    agreement.requireSame("representation", representation);
    agreement.requireSame("extent of the etype", representation.inFile(etype).extent);
    View wanted =
        agreement.get(() -> new View(resolve(displacement), etype, filetype, representation));
    engine.view = agreement.get(() -> check(wanted));
    view = wanted;
    engine.ownPointer.set(0);
    agreement.runAtRankZero(() -> engine.sharedPointer.set(0));
  }

  private FileView check(View wanted) {
    return new FileView(
        wanted.displacement,
        wanted.etype.map,
        wanted.representation.inFile(wanted.filetype),
        wanted.representation == Representation.EXTERNAL32,
        !modes.has(Mode.READ_ONLY));
  }

  private long resolve(long displacement) {
    if (displacement != DISPLACEMENT_CURRENT) {
      return displacement;
    }
    if (!modes.has(Mode.SEQUENTIAL)) {
      throw ErrorKind.ARG.error(
          "was given DISPLACEMENT_CURRENT, which only a sequential file takes.");
    }
    return byteOffset(sharedPosition());
  }

  public View view() {
    return view;
  }

  /** A type's extent in this file's representation, in bytes. */
  public long extentOf(Datatype type) {
    engine.checkOpen();
    return view().representation().inFile(type).extent;
  }

  /** The byte of the file at which an offset of the view lies. */
  public long byteOffset(long offset) {
    engine.checkOpen();
    return engine.view.byteOffset(offset);
  }

  /** This rank's own pointer. */
  public long position() {
    engine.checkOpen();
    modes.requireRandomAccess();
    return engine.ownPointer.get();
  }

  public void seek(long offset, Whence whence) {
    engine.ownPointer.set(target(offset, whence, position()));
  }

  public long sharedPosition() {
    engine.checkOpen();
    return engine.sharedPointer.advance(0);
  }

  /** Collective, with the same arguments at all ranks. */
  public void seekShared(long offset, Whence whence) {
    engine.enter("seekShared");
    modes.requireRandomAccess();
    agreement.requireSame("offset", offset);
    agreement.requireSame("origin", whence);
    agreement.runAtRankZero(
        () -> engine.sharedPointer.set(target(offset, whence, sharedPosition())));
  }

  private long target(long offset, Whence whence, long current) {
    long origin =
        switch (whence) {
          case START -> 0;
          case CURRENT -> current;
          case END -> engine.view.end(engine.file.size());
        };
    if (offset < -origin || offset > FileView.MAX_OFFSET - origin) {
      throw ErrorKind.ARG.error(
          "was given offset %s; from there the valid range is %s to %s."
              .formatted(offset, -origin, FileView.MAX_OFFSET - origin));
    }
    return origin + offset;
  }

  /** In bytes, whatever the view. */
  public long size() {
    engine.checkOpen();
    return engine.file.size();
  }

  /** Collective: cuts the file short, or extends it. No pointer moves. */
  public void setSize(long bytes) {
    resize("setSize", bytes, engine.file::setSize);
  }

  /** Collective: makes sure of disk space for the first bytes. It never shrinks the file. */
  public void preallocate(long bytes) {
    resize("preallocate", bytes, engine.file::preallocate);
  }

  private void resize(String call, long bytes, LongConsumer change) {
    engine.enter(call);
    agreement.requireSame("size", bytes);
    ErrorKind.ARG.checkNotNegative("a size", bytes);
    modes.requireAccess(true);
    modes.requireRandomAccess();
    agreement.runAtRankZero(() -> change.accept(bytes));
  }

  public boolean isAtomic() {
    engine.checkOpen();
    return engine.atomic;
  }

  /** Collective. In atomic mode, accesses that overlap happen one after another, each whole. */
  public void setAtomic(boolean atomic) {
    engine.enter("setAtomic");
    agreement.requireSame("atomicity", atomic);
    engine.atomic = atomic;
  }

  /** Collective: returns once what the ranks have written is on the disk. */
  public void sync() {
    engine.enter("sync");
    agreement.run(engine.file::sync);
  }

  public Set<Mode> modes() {
    return modes.asSet();
  }

  public Group group() {
    return comm.group();
  }

  public Info info() {
    return comm.info();
  }

  /** Huddle keeps the hints, and acts on none. */
  public void setInfo(Info hints) {
    comm.setInfo(hints);
  }

  public boolean isOpen() {
    return !comm.state.isFreed();
  }

  /** Collective: a {@link #sync}, and the end of the handle. Closing twice does nothing. */
  @Override
  public void close() {
    if (isOpen()) {
      engine.close(modes.has(Mode.DELETE_ON_CLOSE));
    }
  }
}
