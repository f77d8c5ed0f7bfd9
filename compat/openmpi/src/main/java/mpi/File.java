package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.MpiFile;
import dev.huddlempi.dialect.Extensions;
import java.nio.Buffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file of MPI-IO. Offsets and file pointers count the view's etypes. Unlike a communicator, a
 * file starts with the handler ERRORS_RETURN.
 */
public final class File {
  /** A private communicator that only holds the error handler of the file and its requests. */
  private final Comm errors = new Comm(MPI.ERRORS_RETURN);

  private final MpiFile file;
  private final int amode;
  private FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");
  private @Nullable ActiveSplit activeSplit;

  private record OpenArgs(Path path, List<MpiFile.Mode> modes, dev.huddlempi.Info hints) {}

  private record ActiveSplit(String call, MpiFile.Split split) {}

  public File(Comm comm, String filename, int amode) throws MPIException {
    this(comm, filename, amode, MPI.INFO_NULL);
  }

  public File(Comm comm, String filename, int amode, Info info) throws MPIException {
    file = errors.call(() -> open(comm, filename, amode, info));
    this.amode = amode;
    errors.bind(MPI.COMM_SELF.api());
  }

  private static MpiFile open(Comm comm, String filename, int amode, Info info) {
    var ranks = comm.api(dev.huddlempi.Comm.class, ErrorClass.COMM, "an intracommunicator");
    OpenArgs given =
        Extensions.agree(
            ranks,
            () ->
                new OpenArgs(
                    FileArgs.path(filename),
                    FileArgs.modes(amode),
                    Info.addedTo(dev.huddlempi.Info.EMPTY, info)));
    MpiFile opened = MpiFile.open(ranks, given.path, given.modes.toArray(MpiFile.Mode[]::new));
    opened.setInfo(given.hints);
    return opened;
  }

  public void close() throws MPIException {
    errors.run(() -> api().close());
  }

  public static void delete(String filename) throws MPIException {
    new Comm(MPI.ERRORS_RETURN).run(() -> MpiFile.delete(FileArgs.path(filename)));
  }

  public static void delete(String filename, Info info) throws MPIException {
    delete(filename);
  }

  public void setSize(long size) throws MPIException {
    errors.run(() -> api().setSize(size));
  }

  public void preallocate(long size) throws MPIException {
    errors.run(() -> api().preallocate(size));
  }

  public long getSize() throws MPIException {
    return errors.call(() -> api().size());
  }

  public Group getGroup() throws MPIException {
    return errors.call(() -> new Group(api().group()));
  }

  public int getAMode() throws MPIException {
    errors.run(this::api);
    return amode;
  }

  public void setInfo(Info info) throws MPIException {
    errors.run(() -> api().setInfo(Info.addedTo(api().info(), info)));
  }

  public Info getInfo() throws MPIException {
    return errors.call(() -> new Info(api().info().asMap()));
  }

  public void setView(long disp, Datatype etype, Datatype filetype, String datarep)
      throws MPIException {
    MpiFile.View given =
        agree(
            "setView",
            () ->
                new MpiFile.View(
                    disp == MPI.DISPLACEMENT_CURRENT ? MpiFile.DISPLACEMENT_CURRENT : disp,
                    Datatype.committed(etype).api,
                    Datatype.committed(filetype).api,
                    FileArgs.representation(datarep)));
    errors.run(
        () ->
            file.setView(
                given.displacement(), given.etype(), given.filetype(), given.representation()));
    view = new FileView(file.view().displacement(), etype, filetype, datarep);
  }

  public void setView(long disp, Datatype etype, Datatype filetype, String datarep, Info info)
      throws MPIException {
    setView(disp, etype, filetype, datarep);
    setInfo(info);
  }

  public FileView getView() {
    return view;
  }

  public Status readAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return independent(buf, count, type, data -> api().readAt(offset, data));
  }

  public Status writeAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return independent(buf, count, type, data -> api().writeAt(offset, data));
  }

  public Status readAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return collective(buf, count, type, data -> api().readAtAll(offset, data));
  }

  public Status writeAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return collective(buf, count, type, data -> api().writeAtAll(offset, data));
  }

  public Status read(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return independent(buf, count, type, data -> api().read(data));
  }

  public Status write(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return independent(buf, count, type, data -> api().write(data));
  }

  public Status readAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return collective(buf, count, type, data -> api().readAll(data));
  }

  public Status writeAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return collective(buf, count, type, data -> api().writeAll(data));
  }

  public Status readShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return independent(buf, count, type, data -> api().readShared(data));
  }

  public Status writeShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return independent(buf, count, type, data -> api().writeShared(data));
  }

  public Status readOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return collective(buf, count, type, data -> api().readOrdered(data));
  }

  public Status writeOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return collective(buf, count, type, data -> api().writeOrdered(data));
  }

  public Request iReadAt(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().readAt(offset, data));
  }

  public Request iWriteAt(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().writeAt(offset, data));
  }

  public Request iReadAtAll(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().readAtAll(offset, data));
  }

  public Request iWriteAtAll(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().writeAtAll(offset, data));
  }

  public Request iRead(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().read(data));
  }

  public Request iWrite(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().write(data));
  }

  public Request iReadAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().readAll(data));
  }

  public Request iWriteAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().writeAll(data));
  }

  public Request iReadShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().readShared(data));
  }

  public Request iWriteShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return start(buf, count, type, data -> api().nonblocking().writeShared(data));
  }

  public void readAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    begin("readAtAll", buf, count, type, data -> api().readAtAllBegin(offset, data));
  }

  public Status readAtAllEnd(@Nullable Object buf) throws MPIException {
    return end("readAtAll");
  }

  public void writeAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    begin("writeAtAll", buf, count, type, data -> api().writeAtAllBegin(offset, data));
  }

  public Status writeAtAllEnd(@Nullable Object buf) throws MPIException {
    return end("writeAtAll");
  }

  public void readAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    begin("readAll", buf, count, type, data -> api().readAllBegin(data));
  }

  public Status readAllEnd(@Nullable Object buf) throws MPIException {
    return end("readAll");
  }

  public void writeAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    begin("writeAll", buf, count, type, data -> api().writeAllBegin(data));
  }

  public Status writeAllEnd(@Nullable Object buf) throws MPIException {
    return end("writeAll");
  }

  public void readOrderedBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    begin("readOrdered", buf, count, type, data -> api().readOrderedBegin(data));
  }

  public Status readOrderedEnd(@Nullable Object buf) throws MPIException {
    return end("readOrdered");
  }

  public void writeOrderedBegin(@Nullable Object buf, int count, Datatype type)
      throws MPIException {
    begin("writeOrdered", buf, count, type, data -> api().writeOrderedBegin(data));
  }

  public Status writeOrderedEnd(@Nullable Object buf) throws MPIException {
    return end("writeOrdered");
  }

  public void seek(long offset, int whence) throws MPIException {
    errors.run(() -> api().seek(offset, FileArgs.whence(whence)));
  }

  public long getPosition() throws MPIException {
    return errors.call(() -> api().position());
  }

  public long getByteOffset(long offset) throws MPIException {
    return errors.call(() -> api().byteOffset(offset));
  }

  public void seekShared(long offset, int whence) throws MPIException {
    MpiFile.Whence origin = agree("seekShared", () -> FileArgs.whence(whence));
    errors.run(() -> file.seekShared(offset, origin));
  }

  public long getPositionShared() throws MPIException {
    return errors.call(() -> api().sharedPosition());
  }

  /** The type's extent in the file, in elements of the primitive that the type was built from. */
  public int getTypeExtent(Datatype type) throws MPIException {
    return MPI.intOrUndefined(
        errors.call(() -> api().extentOf(Datatype.notFreed(type).api)) / type.base.bytes);
  }

  public void setAtomicity(boolean atomicity) throws MPIException {
    errors.run(() -> api().setAtomic(atomicity));
  }

  public boolean getAtomicity() throws MPIException {
    return errors.call(() -> api().isAtomic());
  }

  public void sync() throws MPIException {
    errors.run(() -> api().sync());
  }

  public void setErrhandler(Errhandler errhandler) throws MPIException {
    errors.run(this::api);
    errors.setErrhandler(errhandler);
  }

  public Errhandler getErrhandler() throws MPIException {
    errors.run(this::api);
    return errors.errhandler();
  }

  public void callErrhandler(int errorCode) throws MPIException {
    getErrhandler().call(errorCode);
  }

  /**
   * Translates the arguments of a collective call. If one rank's are invalid, the call fails on all
   * ranks, so that none hangs.
   */
  private <T> T agree(String call, Supplier<T> arguments) throws MPIException {
    return errors.call(() -> Extensions.agree(api(), call, arguments));
  }

  private Status independent(
      @Nullable Object buf, int count, Datatype type, Function<Buf, dev.huddlempi.Status> access)
      throws MPIException {
    return new Status(errors.call(() -> access.apply(Buffers.ANY.view(buf, count, type))));
  }

  @SuppressWarnings("ReturnValueIgnored") // a rank that takes part without data has no status
  private Status collective(
      @Nullable Object buf, int count, Datatype type, Function<Buf, dev.huddlempi.Status> access)
      throws MPIException {
    return new Status(
        errors.call(() -> access.apply(viewOrTakePart(buf, count, type, access::apply))));
  }

  /**
   * Returns the view for a collective access. If the buffer is invalid, this rank takes part
   * without data before it throws, so that the other ranks do not hang.
   */
  private static Buf viewOrTakePart(
      @Nullable Object buf, int count, Datatype type, Consumer<Buf> access) {
    try {
      return Buffers.ANY.view(buf, count, type);
    } catch (MpiException | ArrayIndexOutOfBoundsException refused) {
      access.accept(Buf.EMPTY);
      throw refused;
    }
  }

  private Request start(
      @Nullable Buffer buf, int count, Datatype type, Function<Buf, dev.huddlempi.Request> access)
      throws MPIException {
    return errors.start(() -> access.apply(Buffers.DIRECT.view(buf, count, type)));
  }

  private void begin(
      String call,
      @Nullable Object buf,
      int count,
      Datatype type,
      Function<Buf, MpiFile.Split> access)
      throws MPIException {
    MpiFile.Split split =
        errors.call(
            () -> access.apply(viewOrTakePart(buf, count, type, none -> access.apply(none).end())));
    activeSplit = new ActiveSplit(call, split);
  }

  private Status end(String call) throws MPIException {
    errors.run(this::api);
    ActiveSplit ending = activeSplit;
    if (ending == null || !ending.call.equals(call)) {
      throw errors.raise(Errors.of(ErrorClass.REQUEST, "comes without " + call + "Begin."));
    }
    activeSplit = null;
    return new Status(ending.split.end());
  }

  private MpiFile api() {
    if (!file.isOpen()) {
      throw Errors.of(ErrorClass.FILE, "was called on a file that is closed.");
    }
    return file;
  }
}
