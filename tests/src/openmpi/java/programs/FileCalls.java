package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import mpi.Datatype;
import mpi.File;
import mpi.FileView;
import mpi.Group;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;

/**
 * Every member of File and FileView. Files in external32 are read back as plain Java reads ints.
 */
final class FileCalls extends Chapter {
  private static final int SCRATCH = MPI.MODE_CREATE | MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE;
  private static final int COUNT = 3;

  private String name = "";

  /** Moves {@link #COUNT} ints. */
  private interface Access {
    Status apply(File file, IntBuffer data) throws MPIException;
  }

  FileCalls() throws MPIException {}

  @Override
  void check() throws MPIException {
    int[] key = {new Random().nextInt(Integer.MAX_VALUE)};
    world.bcast(key, 1, INT, 0);
    name = Path.of(System.getProperty("java.io.tmpdir"), "huddle file " + key[0]).toString();
    ownPointer();
    explicitOffsets();
    sharedPointer();
    views();
    properties();
    modes();
    misuse();
    misuseAtOneRank();
  }

  private void ownPointer() throws MPIException {
    inTurn(0, (f, d) -> f.write(d, COUNT, INT), (f, d) -> f.read(d, COUNT, INT));
    inTurn(0, (f, d) -> f.writeAll(d, COUNT, INT), (f, d) -> f.readAll(d, COUNT, INT));
    inTurn(
        0,
        (f, d) -> f.iWrite(d, COUNT, INT).waitStatus(),
        (f, d) -> f.iRead(d, COUNT, INT).waitStatus());
    inTurn(
        0,
        (f, d) -> f.iWriteAll(d, COUNT, INT).waitStatus(),
        (f, d) -> f.iReadAll(d, COUNT, INT).testStatus());
    inTurn(
        0,
        (f, d) -> {
          f.writeAllBegin(d, COUNT, INT);
          return f.writeAllEnd(d);
        },
        (f, d) -> {
          f.readAllBegin(d, COUNT, INT);
          return f.readAllEnd(d);
        });
  }

  private void explicitOffsets() throws MPIException {
    inTurn(2, (f, d) -> f.writeAt(2, d, COUNT, INT), (f, d) -> f.readAt(2, d, COUNT, INT));
    inTurn(2, (f, d) -> f.writeAtAll(2, d, COUNT, INT), (f, d) -> f.readAtAll(2, d, COUNT, INT));
    inTurn(
        2,
        (f, d) -> f.iWriteAt(2, d, COUNT, INT).waitStatus(),
        (f, d) -> f.iReadAt(2, d, COUNT, INT).waitStatus());
    inTurn(
        2,
        (f, d) -> f.iWriteAtAll(2, d, COUNT, INT).waitStatus(),
        (f, d) -> Request.waitAllStatus(new Request[] {f.iReadAtAll(2, d, COUNT, INT)})[0]);
    inTurn(
        2,
        (f, d) -> {
          f.writeAtAllBegin(2, d, COUNT, INT);
          return f.writeAtAllEnd(d);
        },
        (f, d) -> {
          f.readAtAllBegin(2, d, COUNT, INT);
          return f.readAtAllEnd(d);
        });
  }

  /** The ranks' ints alternate in the file. An offset of 0 stands for the rank's own pointer. */
  private void inTurn(int offset, Access write, Access read) throws MPIException {
    File file = new File(world, name, SCRATCH);
    file.setView(4L * rank, INT, committed(Datatype.createResized(INT, 0, 4 * size)), "external32");
    int[] mine = table(COUNT, i -> (offset + i) * size + rank);
    assertThat(write.apply(file, direct(mine)).getCount(INT)).isEqualTo(COUNT);
    assertThat(file.getPosition()).isEqualTo(offset == 0 ? COUNT : 0);
    assertThat(stored()).isEqualTo(table((offset + COUNT) * size, i -> i < offset * size ? 0 : i));

    file.seek(0, MPI.SEEK_SET);
    assertReads(file, read, mine);
    file.close();
  }

  private static void assertReads(File file, Access read, int[] expected) throws MPIException {
    IntBuffer back = direct(blank(COUNT));
    assertThat(read.apply(file, back).getCount(INT)).isEqualTo(COUNT);
    assertThat(contents(back)).isEqualTo(expected);
  }

  private int[] stored() throws MPIException {
    world.barrier();
    try {
      int[] ints = contents(ByteBuffer.wrap(Files.readAllBytes(Path.of(name))).asIntBuffer());
      world.barrier();
      return ints;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void sharedPointer() throws MPIException {
    inRankOrder((f, d) -> f.writeOrdered(d, COUNT, INT), (f, d) -> f.readOrdered(d, COUNT, INT));
    inRankOrder(
        (f, d) -> {
          f.writeOrderedBegin(d, COUNT, INT);
          return f.writeOrderedEnd(d);
        },
        (f, d) -> {
          f.readOrderedBegin(d, COUNT, INT);
          return f.readOrderedEnd(d);
        });
    inRankOrder(
        oneByOne((f, d) -> f.writeShared(d, COUNT, INT)),
        oneByOne((f, d) -> f.readShared(d, COUNT, INT)));
    inRankOrder(
        oneByOne((f, d) -> f.iWriteShared(d, COUNT, INT).waitStatus()),
        oneByOne((f, d) -> f.iReadShared(d, COUNT, INT).waitStatus()));
  }

  private Access oneByOne(Access access) {
    return (file, data) -> {
      if (rank > 0) {
        world.recv(new int[0], 0, INT, rank - 1, 0);
      }
      Status status = access.apply(file, data);
      if (rank < size - 1) {
        world.send(new int[0], 0, INT, rank + 1, 0);
      }
      return status;
    };
  }

  private void inRankOrder(Access write, Access read) throws MPIException {
    File file = new File(world, name, SCRATCH);
    file.setView(0, INT, INT, "EXTERNAL32");
    int[] mine = table(COUNT, i -> rank * COUNT + i);
    assertThat(write.apply(file, direct(mine)).getCount(INT)).isEqualTo(COUNT);
    assertThat(stored()).isEqualTo(table(COUNT * size, i -> i));
    assertThat(file.getPositionShared()).isEqualTo((long) COUNT * size);
    assertThat(file.getPosition()).isZero();

    file.seekShared((long) -COUNT * size, MPI.SEEK_CUR);
    assertReads(file, read, mine);
    file.close();
  }

  private void views() throws MPIException {
    File file = new File(world, name, SCRATCH);
    assertView(file.getView(), new FileView(0, MPI.BYTE, MPI.BYTE, "native"));
    Datatype holed = committed(Datatype.createVector(2, 1, 3, INT));
    Info hints = new Info();
    hints.set("access_style", "random");
    file.setView(10, INT, holed, "internal", hints);
    assertView(file.getView(), new FileView(10, INT, holed, "internal"));
    assertThat(file.getView().getDisp()).isEqualTo(10);
    assertThat(file.getView().getDataRep()).isEqualTo("internal");
    assertThat(file.getInfo().get("access_style")).isEqualTo("random");
    assertThat(file.getByteOffset(3)).isEqualTo(10 + 16 + 12);
    assertThat(file.getTypeExtent(holed)).isEqualTo(4);
    assertThat(file.getTypeExtent(MPI.DOUBLE_INT)).isEqualTo(16);

    file.writeAll(new int[] {5, 6, 7}, 3, INT);
    file.seek(-1, MPI.SEEK_END);
    int[] back = blank(2);
    assertThat(file.read(back, 2, INT).getCount(INT)).isEqualTo(1);
    assertThat(back).containsExactly(7, UNTOUCHED);

    file.setView(0, MPI.BYTE, MPI.BYTE, "external32");
    assertThat(file.getTypeExtent(MPI.DOUBLE_INT)).isEqualTo(12);
    file.close();
  }

  private static void assertView(FileView actual, FileView expected) {
    assertThat(actual.getDisp()).isEqualTo(expected.getDisp());
    assertThat(actual.getEType()).isSameAs(expected.getEType()).isIn(INT, MPI.BYTE);
    assertThat(actual.getFileType()).isSameAs(expected.getFileType());
    assertThat(actual.getDataRep()).isEqualTo(expected.getDataRep());
  }

  private void properties() throws MPIException {
    Info hints = new Info();
    hints.set("a", "1");
    File file = new File(world, name, SCRATCH, hints);
    hints.delete("a");
    hints.set("b", "2");
    file.setInfo(hints);
    assertThat(List.of(file.getInfo().get("a"), file.getInfo().get("b"))).containsExactly("1", "2");
    assertThat(file.getAMode()).isEqualTo(SCRATCH);
    assertThat(Group.compare(file.getGroup(), world.getGroup())).isEqualTo(MPI.IDENT);

    file.preallocate(100);
    assertThat(file.getSize()).isEqualTo(100);
    file.setSize(8);
    file.sync();
    assertThat(stored()).containsExactly(0, 0);

    assertThat(file.getAtomicity()).isFalse();
    file.setAtomicity(true);
    assertThat(file.getAtomicity()).isTrue();

    assertThat(file.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
    file.callErrhandler(MPI.ERR_IO);
    file.setErrhandler(MPI.ERRORS_ARE_FATAL);
    assertThat(file.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
    file.setErrhandler(MPI.ERRORS_RETURN);
    file.close();
    assertError(MPI.ERR_FILE, () -> file.getSize(), "getSize at FileCalls.java:", "closed");
    assertError(MPI.ERR_FILE, file::close);
  }

  private void modes() throws MPIException {
    assertError(
        MPI.ERR_NO_SUCH_FILE, () -> new File(world, name, MPI.MODE_RDONLY), "new File at", name);
    assertError(MPI.ERR_AMODE, () -> new File(world, name, SCRATCH | 512));
    assertError(MPI.ERR_BAD_FILE, () -> new File(world, "a\0b", SCRATCH));
    int create = MPI.MODE_CREATE | MPI.MODE_EXCL | MPI.MODE_WRONLY | MPI.MODE_UNIQUE_OPEN;
    File file = new File(world, name, create);
    file.writeOrdered(new int[1], 1, INT);
    assertError(MPI.ERR_ACCESS, () -> file.read(new int[1], 1, INT));
    file.close();
    assertError(MPI.ERR_FILE_EXISTS, () -> new File(world, name, create));

    File log = new File(world, name, MPI.MODE_RDONLY | MPI.MODE_APPEND | MPI.MODE_SEQUENTIAL);
    log.setView(MPI.DISPLACEMENT_CURRENT, INT, INT, "native");
    assertThat(log.getView().getDisp()).isEqualTo(4L * size);
    assertError(MPI.ERR_READ_ONLY, () -> log.writeShared(new int[1], 1, INT));
    assertError(MPI.ERR_UNSUPPORTED_OPERATION, () -> log.readAt(0, new int[1], 1, INT));
    log.close();

    if (rank == 0) {
      File.delete(name);
      assertError(MPI.ERR_NO_SUCH_FILE, () -> File.delete(name, MPI.INFO_NULL));
    }
  }

  private void misuse() throws MPIException {
    File file = new File(world, name, SCRATCH);
    int[] one = {rank + 1};
    assertError(MPI.ERR_UNSUPPORTED_DATAREP, () -> file.setView(0, INT, INT, "xdr"), "xdr");
    assertError(
        MPI.ERR_TYPE, () -> file.setView(0, INT, Datatype.createContiguous(2, INT), "native"));
    assertError(MPI.ERR_ARG, () -> file.seek(0, 1), "whence 1");
    assertError(MPI.ERR_REQUEST, () -> file.readAllEnd(one), "readAllBegin");
    assertThatIllegalArgumentException().isThrownBy(() -> file.iWrite(IntBuffer.wrap(one), 1, INT));

    file.setView(0, INT, INT, "external32");
    if (rank == 0) {
      assertError(MPI.ERR_COUNT, () -> file.writeOrderedBegin(one, -1, INT));
      assertThatThrownBy(() -> file.writeOrdered(one, 2, INT))
          .isInstanceOf(ArrayIndexOutOfBoundsException.class);
    } else {
      file.writeOrderedBegin(one, 0, INT);
      assertError(MPI.ERR_REQUEST, () -> file.writeAllEnd(one), "writeAllBegin");
      file.writeOrderedEnd(one);
      file.writeOrdered(one, 1, INT);
    }
    assertThat(stored()).isEqualTo(table(size - 1, i -> i + 2));
    file.close();
  }

  private void misuseAtOneRank() throws MPIException {
    boolean odd = rank == size - 1;
    assertError(MPI.ERR_AMODE, () -> new File(world, name, odd ? SCRATCH | 512 : SCRATCH));
    assertError(MPI.ERR_BAD_FILE, () -> new File(world, odd ? "a\0b" : name, SCRATCH));
    File file = new File(world, name, SCRATCH);
    assertError(
        MPI.ERR_UNSUPPORTED_DATAREP,
        () -> file.setView(0, INT, INT, odd ? "xdr" : "native"),
        "xdr");
    Datatype type = odd ? Datatype.createContiguous(2, INT) : INT;
    assertError(MPI.ERR_TYPE, () -> file.setView(0, INT, type, "native"));
    assertError(MPI.ERR_ARG, () -> file.seekShared(0, odd ? 1 : MPI.SEEK_SET), "whence 1");
    file.seekShared(5, MPI.SEEK_SET);
    assertThat(file.getPositionShared()).isEqualTo(5);
    file.close();
  }
}
