package dev.huddlempi.tests.api;

import static dev.huddlempi.Datatype.BYTE;
import static dev.huddlempi.Datatype.INT;
import static dev.huddlempi.MpiFile.Mode.APPEND;
import static dev.huddlempi.MpiFile.Mode.CREATE;
import static dev.huddlempi.MpiFile.Mode.DELETE_ON_CLOSE;
import static dev.huddlempi.MpiFile.Mode.EXCLUSIVE;
import static dev.huddlempi.MpiFile.Mode.READ_ONLY;
import static dev.huddlempi.MpiFile.Mode.READ_WRITE;
import static dev.huddlempi.MpiFile.Mode.SEQUENTIAL;
import static dev.huddlempi.MpiFile.Mode.WRITE_ONLY;
import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.TestFiles.PATH;
import static dev.huddlempi.tests.api.TestFiles.scratch;
import static dev.huddlempi.tests.api.TestFiles.store;
import static dev.huddlempi.tests.api.TestFiles.stored;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.ErrorHandler;
import dev.huddlempi.MpiFile;
import dev.huddlempi.MpiFile.Mode;
import dev.huddlempi.MpiFile.Representation;
import dev.huddlempi.MpiFile.Whence;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/** The modes of a file, and what it refuses. */
final class FileErrorChecks {
  private FileErrorChecks() {}

  @Check
  static void openingFailsAtEveryRankWhateverTheHandler(Comm comm) {
    comm.setErrorHandler(ErrorHandler.ABORT);
    assertFails(
        ErrorClass.NO_SUCH_FILE,
        () -> MpiFile.open(comm, PATH, READ_ONLY),
        "open at FileErrorChecks.java:",
        "\"a file.bin\"");
    assertFails(ErrorClass.NO_SUCH_FILE, () -> MpiFile.open(comm, PATH, READ_WRITE));
    assertFails(
        ErrorClass.NO_SUCH_FILE, () -> MpiFile.open(comm, PATH.resolve("x"), CREATE, WRITE_ONLY));
    assertFails(ErrorClass.NO_SUCH_FILE, () -> MpiFile.delete(PATH));
    assertFails(
        ErrorClass.BAD_FILE, () -> MpiFile.open(comm, Path.of("."), READ_ONLY), "directory");
    for (Mode[] modes :
        new Mode[][] {
          {},
          {CREATE},
          {READ_ONLY, WRITE_ONLY},
          {READ_ONLY, CREATE},
          {READ_ONLY, EXCLUSIVE},
          {READ_WRITE, SEQUENTIAL, CREATE}
        }) {
      assertFails(ErrorClass.AMODE, () -> MpiFile.open(comm, PATH, modes));
    }
    assertThat(PATH).doesNotExist();
    try (MpiFile file = scratch(comm)) {
      assertThat(file.modes()).containsOnly(CREATE, EXCLUSIVE, READ_WRITE, DELETE_ON_CLOSE);
      assertFails(ErrorClass.FILE_EXISTS, () -> scratch(comm));
    }
    assertThat(PATH).doesNotExist();
  }

  @Check
  static void aModeKeepsOutWhatItShould(Comm comm) throws IOException {
    store(comm, new byte[] {1, 2, 3});
    try (MpiFile file = MpiFile.open(comm, PATH, READ_ONLY, APPEND)) {
      assertThat(List.of(file.position(), file.sharedPosition())).containsOnly(3L);
      assertFails(ErrorClass.READ_ONLY, () -> file.write(one(0)));
      assertFails(ErrorClass.READ_ONLY, () -> file.writeAll(one(0)));
      assertFails(ErrorClass.READ_ONLY, () -> file.setSize(0));
      assertFails(ErrorClass.READ_ONLY, () -> file.preallocate(9));
      assertThat(file.position()).isEqualTo(3);
    }
    try (MpiFile file =
        MpiFile.open(comm, PATH, CREATE, WRITE_ONLY, APPEND, SEQUENTIAL, DELETE_ON_CLOSE)) {
      assertFails(ErrorClass.ACCESS, () -> file.readShared(one(0)));
      assertFails(ErrorClass.UNSUPPORTED_OPERATION, () -> file.write(one(0)));
      assertFails(ErrorClass.UNSUPPORTED_OPERATION, () -> file.seek(0, Whence.START));
      assertFails(ErrorClass.UNSUPPORTED_OPERATION, () -> file.seekShared(0, Whence.START));
      file.setView(MpiFile.DISPLACEMENT_CURRENT, BYTE, BYTE);
      file.writeOrdered(Buf.of(new byte[] {4}));
      assertThat(stored(comm)).hasSize(3 + comm.size()).startsWith(1, 2, 3, 4);
    }
  }

  @Check
  static void resizingKeepsWhatFits(Comm comm) throws IOException {
    try (MpiFile file = scratch(comm)) {
      store(comm, new byte[] {1, 2, 3});
      file.preallocate(2);
      file.preallocate(5);
      assertThat(stored(comm)).containsExactly(1, 2, 3, 0, 0);
      file.setSize(2);
      file.setSize(3);
      assertFails(ErrorClass.ARG, () -> file.setSize(-1), "-1");
      assertFails(ErrorClass.NO_SPACE, () -> file.preallocate(1L << 60), "has room for");
      assertThat(stored(comm)).containsExactly(1, 2, 0);
    }
  }

  @Check
  static void badViewsAndOffsetsChangeNothing(Comm comm) {
    MpiFile file = scratch(comm);
    file.setView(0, INT, INT);
    assertFails(ErrorClass.ARG, () -> file.setView(-1, INT, INT), "displacement -1");
    assertFails(
        ErrorClass.ARG, () -> file.setView(MpiFile.DISPLACEMENT_CURRENT, INT, INT), "sequential");
    assertFails(ErrorClass.TYPE, () -> file.setView(0, INT, BYTE.contiguous(6)), "6 bytes");
    assertFails(ErrorClass.TYPE, () -> file.setView(0, INT, INT.vector(2, 1, -1)), "bytes -4");
    assertFails(ErrorClass.TYPE, () -> file.setView(0, INT, INT.vector(2, 2, 1)), "overlap");
    assertFails(ErrorClass.TYPE, () -> file.write(Buf.of(new byte[6])), "6 bytes");
    assertFails(ErrorClass.ARG, () -> file.writeAt(-1, one(0)), "-1");
    assertFails(ErrorClass.ARG, () -> file.writeAt(Long.MAX_VALUE, one(0)), "the view ends");
    assertFails(ErrorClass.ARG, () -> file.seek(-1, Whence.END), "valid range is 0");
    assertFails(
        ErrorClass.BUFFER, () -> file.read(Buf.of(ByteBuffer.allocate(4).asReadOnlyBuffer())));
    assertFails(
        ErrorClass.ARG,
        () -> file.writeAtAll(comm.rank() == comm.size() - 1 ? -5 : 0, one(0)),
        "-5");
    assertThat(List.of(file.size(), file.position(), file.byteOffset(1)))
        .containsExactly(0L, 0L, 4L);

    MpiFile.Split split = file.writeAllBegin(one(0));
    assertFails(ErrorClass.REQUEST, () -> file.readAllBegin(one(0)), "under way");
    assertFails(ErrorClass.REQUEST, file::close, "under way");
    assertThat(split.end().count(INT)).isEqualTo(1);
    assertFails(ErrorClass.REQUEST, split::end);

    file.close();
    file.close();
    assertFails(ErrorClass.FILE, () -> file.read(one(0)), "closed");
  }

  @Check(minRanks = 2)
  static void ranksThatDisagreeAllFindOut(Comm comm) {
    boolean odd = comm.rank() == 1;
    assertFails(
        ErrorClass.NOT_SAME, () -> MpiFile.open(comm, PATH, odd ? READ_ONLY : READ_WRITE), "modes");
    Path other = Path.of("another");
    try (MpiFile file = scratch(comm)) {
      Runnable openEither = () -> MpiFile.open(comm, odd ? other : PATH, READ_ONLY);
      assertFails(ErrorClass.NO_SUCH_FILE, openEither, "rank 1: open at", "another");
      try (MpiFile ignored = MpiFile.open(comm, other, CREATE, WRITE_ONLY, DELETE_ON_CLOSE)) {
        assertFails(ErrorClass.NOT_SAME, openEither, "another file");
      }
      assertFails(ErrorClass.NOT_SAME, () -> file.setSize(odd ? 1 : 2), "size");
      assertFails(ErrorClass.NOT_SAME, () -> file.setAtomic(odd), "atomicity");
      assertFails(ErrorClass.NOT_SAME, () -> file.seekShared(comm.rank(), Whence.START), "offset");
      assertFails(ErrorClass.NOT_SAME, () -> file.setView(0, odd ? INT : BYTE, INT), "etype");
      Representation representation = odd ? Representation.NATIVE : Representation.EXTERNAL32;
      assertFails(
          ErrorClass.NOT_SAME, () -> file.setView(0, INT, INT, representation), "representation");
      assertFails(
          ErrorClass.NOT_SAME,
          odd ? () -> file.readAll(one(0)) : () -> file.writeAll(one(0)),
          "a file.bin");
    }
  }
}
