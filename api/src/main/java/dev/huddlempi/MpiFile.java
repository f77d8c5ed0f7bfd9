package dev.huddlempi;

import static dev.huddlempi.FileAccess.Positioning.EXPLICIT;
import static dev.huddlempi.FileAccess.Positioning.INDIVIDUAL;
import static dev.huddlempi.FileAccess.Positioning.SHARED;

import dev.huddlempi.transport.protocol.Tracing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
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

    Datatype inFile(Datatype type) {
      return this == NATIVE ? type : type.unaligned();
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
        throw new MpiException(
            ErrorClass.REQUEST, "ends a split collective that has ended already.");
      }
      split = null;
      return status;
    }
  }

  private final Comm comm;
  private final Path path;
  private final FileModes modes;
  private final Storage storage;
  private final Accord accord;
  private final FileTraffic traffic;
  private @Nullable Split split;

  private MpiFile(Comm comm, Path path, FileModes modes, Storage storage) {
    this.comm = comm;
    this.path = path;
    this.modes = modes;
    this.storage = storage;
    accord = new Accord(comm);
    traffic = new FileTraffic(comm, storage, modes);
    if (modes.has(Mode.APPEND)) {
      accord.runAtRankZero(() -> traffic.sharedPointer.set(storage.size()));
      accord.run(() -> traffic.ownPointer.set(traffic.sharedPointer.advance(0)));
    }
  }

  /** Collective. All ranks name the same file, with the same modes. The first view is of bytes. */
  public static MpiFile open(Comm comm, Path path, Mode... modes) {
    Comm own = comm.split(0, 0);
    own.describeAs(Communicator.Role.FILE, "the file \"" + path + "\"");
    own.setErrorHandler(ErrorHandler.THROW);
    FileModes given = new FileModes(modes);
    Accord accord = new Accord(own);
    List<Storage> opened = new ArrayList<>();
    try {
      accord.run(given::validate);
      accord.requireSame("modes", given.asSet());
      accord.runAtRankZero(() -> opened.add(new Storage(path, given.options(true))));
      accord.run(
          () -> {
            if (opened.isEmpty()) {
              opened.add(new Storage(path, given.options(false)));
            }
          });
      if (!isSameFile(
          own,
          opened.get(0).identity().hashCode(),
          String.valueOf(path.getFileName()).hashCode())) {
        throw new MpiException(
            ErrorClass.NOT_SAME,
            "was given \""
                + path
                + "\", and another rank another file. Open a file of one rank's own on a communicator of that rank alone.");
      }
      return new MpiFile(own, path, given, opened.get(0));
    } catch (MpiException failure) {
      own.close();
      opened.forEach(Storage::close);
      throw failure;
    }
  }

  /** Not collective. */
  public static void delete(Path path) {
    Storage.delete(path);
  }

  /** The reads and writes that return a request. None waits for a call of another rank. */
  public FileTransfers<Request> nonblocking() {
    return new FileTransfers<>() {
      @Override
      Request alone(FileAccess access) {
        return Request.completed(comm, MpiFile.this.alone(access));
      }

      @Override
      Request together(FileAccess access) {
        return alone(access);
      }
    };
  }

  @Override
  Status alone(FileAccess access) {
    checkOpen();
    return traced(traffic.alone(access));
  }

  @Override
  Status together(FileAccess access) {
    enter((access.writes() ? "write" : "read") + (access.positioning() == SHARED ? "Ordered" : ""));
    return traced(traffic.together(access));
  }

  private static Status traced(Status status) {
    if (Tracing.ON) {
      Tracing.tracer().accessedFile(status.bytes());
    }
    return status;
  }

  /** Collective: reads at the shared pointer, one rank after another in rank order. */
  public Status readOrdered(Buf buf) {
    return together(FileAccess.read(SHARED, 0, buf));
  }

  public Status writeOrdered(Buf buf) {
    return together(FileAccess.write(SHARED, 0, buf));
  }

  public Split readAllBegin(Buf buf) {
    return begin(FileAccess.read(INDIVIDUAL, 0, buf));
  }

  public Split writeAllBegin(Buf buf) {
    return begin(FileAccess.write(INDIVIDUAL, 0, buf));
  }

  public Split readAtAllBegin(long offset, Buf buf) {
    return begin(FileAccess.read(EXPLICIT, offset, buf));
  }

  public Split writeAtAllBegin(long offset, Buf buf) {
    return begin(FileAccess.write(EXPLICIT, offset, buf));
  }

  public Split readOrderedBegin(Buf buf) {
    return begin(FileAccess.read(SHARED, 0, buf));
  }

  public Split writeOrderedBegin(Buf buf) {
    return begin(FileAccess.write(SHARED, 0, buf));
  }

  private Split begin(FileAccess access) {
    Split begun = new Split(together(access));
    split = begun;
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
    enter("setView");
    accord.requireSame("representation", representation);
    accord.requireSame("extent of the etype", representation.inFile(etype).extent());
    Tiling tiling =
        accord.get(
            () ->
                new Tiling(
                    new View(resolve(displacement), etype, filetype, representation),
                    !modes.has(Mode.READ_ONLY)));
    traffic.tiling = tiling;
    traffic.ownPointer.set(0);
    accord.runAtRankZero(() -> traffic.sharedPointer.set(0));
  }

  private long resolve(long displacement) {
    if (displacement != DISPLACEMENT_CURRENT) {
      return displacement;
    }
    if (!modes.has(Mode.SEQUENTIAL)) {
      throw new MpiException(
          ErrorClass.ARG, "was given DISPLACEMENT_CURRENT, which only a sequential file takes.");
    }
    return byteOffset(sharedPosition());
  }

  public View view() {
    return traffic.tiling.view;
  }

  /** A type's extent in this file's representation, in bytes. */
  public long extentOf(Datatype type) {
    checkOpen();
    return view().representation().inFile(type).extent();
  }

  /** The byte of the file at which an offset of the view lies. */
  public long byteOffset(long offset) {
    checkOpen();
    return traffic.tiling.byteOffset(offset);
  }

  /** This rank's own pointer. */
  public long position() {
    checkOpen();
    modes.requireRandomAccess();
    return traffic.ownPointer.get();
  }

  public void seek(long offset, Whence whence) {
    traffic.ownPointer.set(target(offset, whence, position()));
  }

  public long sharedPosition() {
    checkOpen();
    return traffic.sharedPointer.advance(0);
  }

  /** Collective, with the same arguments at all ranks. */
  public void seekShared(long offset, Whence whence) {
    enter("seekShared");
    modes.requireRandomAccess();
    accord.requireSame("offset", offset);
    accord.requireSame("origin", whence);
    accord.runAtRankZero(() -> traffic.sharedPointer.set(target(offset, whence, sharedPosition())));
  }

  private long target(long offset, Whence whence, long current) {
    long origin =
        switch (whence) {
          case START -> 0;
          case CURRENT -> current;
          case END -> traffic.tiling.end(storage.size());
        };
    if (offset < -origin || offset > Tiling.MAX_OFFSET - origin) {
      throw new MpiException(
          ErrorClass.ARG,
          "was given offset "
              + offset
              + "; from there the valid range is "
              + -origin
              + " to "
              + (Tiling.MAX_OFFSET - origin)
              + ".");
    }
    return origin + offset;
  }

  /** In bytes, whatever the view. */
  public long size() {
    checkOpen();
    return storage.size();
  }

  /** Collective: cuts the file short, or extends it. No pointer moves. */
  public void setSize(long bytes) {
    resize("setSize", bytes, storage::setSize);
  }

  /** Collective: makes sure of disk space for the first bytes. It never shrinks the file. */
  public void preallocate(long bytes) {
    resize("preallocate", bytes, storage::preallocate);
  }

  private void resize(String call, long bytes, LongConsumer change) {
    enter(call);
    accord.requireSame("size", bytes);
    Checks.notNegative(ErrorClass.ARG, "a size", bytes);
    modes.requireAccess(true);
    modes.requireRandomAccess();
    accord.runAtRankZero(() -> change.accept(bytes));
  }

  public boolean isAtomic() {
    checkOpen();
    return traffic.atomic;
  }

  /**
   * Collective. In atomic mode, accesses that overlap happen one after another, each as a whole.
   */
  public void setAtomic(boolean atomic) {
    enter("setAtomic");
    accord.requireSame("atomicity", atomic);
    traffic.atomic = atomic;
  }

  /** Collective: returns once what the ranks have written is on the disk. */
  public void sync() {
    enter("sync");
    accord.run(storage::sync);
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
    return !comm.isFreed();
  }

  /** Collective: a {@link #sync}, and the end of the handle. Closing twice does nothing. */
  @Override
  public void close() {
    if (!isOpen()) {
      return;
    }
    comm.session().closingCalls().run(() -> enter("close"));
    boolean deletes = modes.has(Mode.DELETE_ON_CLOSE);
    traffic.sharedPointer.close();
    try (Comm ignored = comm) {
      accord.run(() -> release(!deletes));
      if (deletes) {
        accord.runAtRankZero(() -> delete(path));
      }
    }
  }

  private void release(boolean syncs) {
    try {
      if (syncs) {
        storage.sync();
      }
    } finally {
      storage.close();
    }
  }

  <T> T agree(String call, Supplier<T> arguments) {
    enter(call);
    return accord.get(arguments);
  }

  private void enter(String call) {
    checkOpen();
    accord.enter(call);
    accord.run(
        () -> {
          if (split != null) {
            throw new MpiException(
                ErrorClass.REQUEST, "comes while a split collective is under way. End that first.");
          }
        });
  }

  /** Collective. Two hosts know one file by different numbers, so between them its name counts. */
  private static boolean isSameFile(Comm comm, int identity, int name) {
    int[] all = new int[2 * comm.size()];
    comm.allgather(Buf.of(new int[] {identity, name}), Buf.of(all));
    Map<Integer, Integer> firstOnHost = new HashMap<>();
    for (int rank = 0; rank < comm.size(); rank++) {
      Integer neighbor = firstOnHost.putIfAbsent(comm.hostOf(rank), rank);
      if (neighbor == null ? all[2 * rank + 1] != all[1] : all[2 * rank] != all[2 * neighbor]) {
        return false;
      }
    }
    return true;
  }

  private void checkOpen() {
    if (!isOpen()) {
      throw new MpiException(ErrorClass.FILE, "was called on \"" + path + "\", which is closed.");
    }
    comm.checkOpen();
  }
}
