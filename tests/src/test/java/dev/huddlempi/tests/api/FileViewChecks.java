package dev.huddlempi.tests.api;

import static dev.huddlempi.Datatype.BYTE;
import static dev.huddlempi.Datatype.INT;
import static dev.huddlempi.Datatype.LONG;
import static dev.huddlempi.tests.api.TestFiles.assertSameBytes;
import static dev.huddlempi.tests.api.TestFiles.randomBytes;
import static dev.huddlempi.tests.api.TestFiles.scratch;
import static dev.huddlempi.tests.api.TestFiles.store;
import static dev.huddlempi.tests.api.TestFiles.stored;
import static dev.huddlempi.tests.api.TestFiles.takeTurns;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiFile;
import dev.huddlempi.MpiFile.Mode;
import dev.huddlempi.MpiFile.Representation;
import dev.huddlempi.MpiFile.Whence;
import dev.huddlempi.Status;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What reaches a file through a view, against plain Java I/O. */
final class FileViewChecks {
  private static final int MIB = 1 << 20;

  private FileViewChecks() {}

  /** A rank's filetype, and the file offset of each byte that it shows, worked out another way. */
  private record Pattern(Datatype filetype, int bytes, IntUnaryOperator offset) {}

  /**
   * Writes the ranks' patterns over old contents, and reads them back, both alone and together. An
   * access starts some bytes into the view. Where patterns overlap, they write the same.
   */
  private static void assertMatchesModel(Comm comm, int skip, IntFunction<Pattern> patterns)
      throws IOException {
    int displacement = 5;
    List<Pattern> all = IntStream.range(0, comm.size()).mapToObj(patterns).toList();
    int length =
        all.stream()
            .filter(pattern -> pattern.bytes > 0)
            .mapToInt(
                pattern -> displacement + pattern.offset.applyAsInt(skip + pattern.bytes - 1) + 1)
            .max()
            .orElse(0);
    byte[] old = randomBytes(1, length);
    byte[] fresh = randomBytes(2, length);
    byte[] expected = old.clone();
    Pattern own = all.get(comm.rank());
    byte[] mine = new byte[own.bytes];
    for (Pattern pattern : all) {
      for (int i = 0; i < pattern.bytes; i++) {
        int offset = displacement + pattern.offset.applyAsInt(skip + i);
        expected[offset] = fresh[offset];
        if (pattern.equals(own)) {
          mine[i] = fresh[offset];
        }
      }
    }
    try (MpiFile file = scratch(comm)) {
      file.setView(displacement, BYTE, own.filetype);
      for (boolean together : new boolean[] {true, false}) {
        store(comm, old);
        Status written =
            together ? file.writeAtAll(skip, Buf.of(mine)) : file.writeAt(skip, Buf.of(mine));
        assertThat(written.bytes()).isEqualTo(mine.length);
        assertSameBytes(stored(comm), expected);

        byte[] back = new byte[mine.length];
        Status read =
            together ? file.readAtAll(skip, Buf.of(back)) : file.readAt(skip, Buf.of(back));
        assertThat(read.bytes()).isEqualTo(mine.length);
        assertSameBytes(back, mine);
      }
    }
  }

  private static Pattern regular(int first, int piece, int stride, int bytes) {
    return new Pattern(
        BYTE.hindexed(new int[] {piece}, new long[] {first}).resized(0, stride),
        bytes,
        i -> first + i / piece * stride + i % piece);
  }

  @Check
  static void piecesThatFillSeveralRoundsAndStraddleBlocks(Comm comm) throws IOException {
    int size = comm.size();
    assertMatchesModel(comm, 17, rank -> regular(rank * 1001, 1001, size * 1001, 5 * MIB / size));
  }

  @Check
  static void holesKeepTheirContents(Comm comm) throws IOException {
    int stride = comm.size() * 11 + 2;
    assertMatchesModel(comm, 3, rank -> regular(rank * 11, 8, stride, 500 * (rank + 1)));
  }

  @Check
  static void overlapsDoNotHideHoles(Comm comm) throws IOException {
    // The sizes add up to the whole span, though all ranks write the same pieces.
    assertMatchesModel(comm, 0, rank -> regular(0, 4, 4 * comm.size(), 400));
  }

  @Check
  static void piecesFarApartAndRanksWithoutAny(Comm comm) throws IOException {
    assertMatchesModel(
        comm,
        0,
        rank ->
            rank % 3 == 1
                ? new Pattern(BYTE.contiguous(0), 0, i -> i)
                : regular(rank * 3, 3, 5 * MIB, 6));
  }

  @Check
  static void irregularBlocksRepeatWithTheFiletype(Comm comm) throws IOException {
    int cells = 300;
    int[] owners = new Random(4).ints(cells, -1, comm.size()).toArray();
    assertMatchesModel(
        comm,
        7,
        rank -> {
          int[] own = IntStream.range(0, cells).filter(cell -> owners[cell] == rank).toArray();
          int tile = own.length * 4;
          return new Pattern(
              INT.indexed(Expect.ints(own.length, i -> 1), own).resized(0, cells * 4),
              tile * 5 / 2,
              i -> i / tile * cells * 4 + own[i % tile / 4] * 4 + i % 4);
        });
  }

  @Check
  static void boxesOfAnArray(Comm comm) throws IOException {
    int width = 3 * comm.size();
    assertMatchesModel(
        comm,
        0,
        rank ->
            new Pattern(
                LONG.subarray(
                    new int[] {4, 6, width},
                    new int[] {3, 5, 3},
                    new int[] {1, 0, 3 * rank},
                    Datatype.Order.ROW_MAJOR),
                3 * 5 * 24,
                i -> ((1 + i / 120) * 6 + i / 24 % 5) * width * 8 + rank * 24 + i % 24));
  }

  @Check
  static void memoryMayHaveGapsToo(Comm comm) throws IOException {
    int count = 40_000;
    int[] spaced = Expect.ints(2 * count, i -> i % 2 == 0 ? i / 2 * comm.size() + comm.rank() : -1);
    try (MpiFile file = scratch(comm)) {
      takeTurns(comm, file, 0, INT);
      file.writeAll(Buf.of(spaced).strided(count, 1, 2));
      ByteBuffer expected =
          ByteBuffer.allocate(4 * count * comm.size()).order(ByteOrder.nativeOrder());
      IntStream.range(0, count * comm.size()).forEach(expected::putInt);
      assertSameBytes(stored(comm), expected.array());

      int[] back = Expect.ints(2 * count, i -> -1);
      file.readAtAll(0, Buf.of(back).strided(count, 1, 2));
      assertThat(back).isEqualTo(spaced);
    }
  }

  @Check
  static void aReadPastTheEndIsShortAndTouchesNoMore(Comm comm) throws IOException {
    try (MpiFile file = scratch(comm)) {
      byte[] contents = randomBytes(3, 2 * comm.size() + 1);
      store(comm, contents);
      takeTurns(comm, file, 0, BYTE);
      int mine = comm.rank() == 0 ? 3 : 2;
      byte[] expected = {9, 9, 9, 9, 9};
      IntStream.range(0, mine).forEach(i -> expected[i] = contents[i * comm.size() + comm.rank()]);
      for (Function<Buf, Status> read :
          List.<Function<Buf, Status>>of(file::readAll, buf -> file.readAt(0, buf))) {
        byte[] back = {9, 9, 9, 9, 9};
        assertThat(read.apply(Buf.of(back)).count(BYTE)).isEqualTo(mine);
        assertThat(back).isEqualTo(expected);
      }
      assertThat(file.position()).isEqualTo(5);
      assertThat(file.readAll(Buf.of(new byte[5])).bytes()).isZero();
      assertThat(file.readAt(1L << 55, Buf.of(new byte[5])).bytes()).isZero();
      file.seek(0, Whence.END);
      assertThat(file.position()).isEqualTo(mine);
    }
  }

  @Check
  static void aReadOnlyViewMayShowBytesTwice(Comm comm) throws IOException {
    store(comm, new byte[] {0, 1, 2, 3, 4, 5, 6});
    try (MpiFile file = MpiFile.open(comm, TestFiles.PATH, Mode.READ_ONLY, Mode.DELETE_ON_CLOSE)) {
      file.setView(0, BYTE, BYTE.vector(2, 3, 1));
      byte[] back = new byte[14];
      assertThat(file.readAll(Buf.of(back)).bytes()).isEqualTo(11);
      assertThat(back).startsWith(0, 1, 2, 1, 2, 3, 4, 5, 6, 5, 6, 0);
    }
  }

  @Check
  static void offsetsCountEtypes(Comm comm) {
    try (MpiFile file = scratch(comm)) {
      Datatype etype = INT.contiguous(3);
      Datatype filetype = etype.vector(2, 2, 5).resized(0, 100);
      file.setView(7, etype, filetype);
      assertThat(file.view())
          .isEqualTo(new MpiFile.View(7, etype, filetype, Representation.NATIVE));
      assertThat(LongStream.range(0, 6).map(file::byteOffset).toArray())
          .containsExactly(7, 19, 67, 79, 107, 119);
      file.seek(1, Whence.START);
      file.writeAll(Buf.of(new int[6]));
      assertThat(file.position()).isEqualTo(3);
      assertThat(file.size()).isEqualTo(79);
      file.seek(-2, Whence.CURRENT);
      assertThat(file.position()).isEqualTo(1);
      file.seek(2, Whence.END);
      assertThat(file.position()).isEqualTo(5);
    }
  }

  @Check
  static void offsetsPassFourGibibytes(Comm comm) throws IOException {
    long offset = (1L << 29) / comm.size() + 1;
    long displacement = (1L << 31) + 8;
    try (MpiFile file = scratch(comm);
        RandomAccessFile plain = new RandomAccessFile(TestFiles.PATH.toFile(), "r")) {
      takeTurns(comm, file, displacement, LONG);
      long[] mine = {comm.rank() + 1, -comm.rank() - 1};
      file.writeAtAll(offset, Buf.of(mine));
      assertThat(file.size()).isEqualTo(displacement + (offset + 2) * comm.size() * 8);
      byte[] last = new byte[8];
      plain.seek(file.size() - 8);
      plain.readFully(last);
      assertThat(ByteBuffer.wrap(last).order(ByteOrder.nativeOrder()).getLong())
          .isEqualTo(-comm.size());
      long[] back = new long[2];
      file.readAt(offset, Buf.of(back));
      assertThat(back).isEqualTo(mine);
    }
  }

  @Check
  static void external32IsWhatDataOutputStreamWrites(Comm comm) throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(plain);
    out.writeByte(-3);
    out.writeShort(0x0102);
    out.writeChar('\u20ac');
    out.writeBoolean(true);
    out.writeLong(0x0102030405060708L);
    out.writeFloat(1.5f);
    out.writeFloat(-2.25f);
    out.writeDouble(Math.PI);
    out.writeDouble(Math.E);
    out.writeInt(-77);
    // After an odd number of bytes, so that some of these straddle the chunks of the conversion.
    int[] many = new Random(5).ints(20_001).toArray();
    out.writeByte(1);
    for (int value : many) {
      out.writeInt(value);
    }
    out.writeByte(2);
    for (int value : many) {
      out.writeInt(value);
    }
    ByteBuffer pair = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());
    Buf data =
        Buf.join(
            Buf.of(new byte[] {-3}),
            Buf.of(new short[] {0x0102}),
            Buf.of(new char[] {'\u20ac'}),
            Buf.of(new boolean[] {true}),
            Buf.of(new long[] {0x0102030405060708L}).as(Datatype.UNSIGNED_LONG),
            Buf.of(new float[] {1.5f, -2.25f}).as(Datatype.FLOAT_COMPLEX),
            Buf.of(new double[] {Math.PI}),
            Buf.of(pair.putDouble(0, Math.E).putInt(8, -77)).as(Datatype.DOUBLE_INT),
            Buf.of(new byte[] {1}),
            Buf.of(many),
            Buf.of(new byte[] {2}),
            Buf.of(many));
    byte[] expected = plain.toByteArray();
    byte[] inMemory = new byte[expected.length];
    data.pack(Buf.of(inMemory), 0);

    byte[] packed = new byte[expected.length + 3];
    assertThat(data.packExternal(Buf.of(packed), 3)).isEqualTo(packed.length);
    assertSameBytes(Arrays.copyOfRange(packed, 3, packed.length), expected);
    byte[] back = new byte[expected.length];
    assertThat(Buf.of(back).as(data.type(), 1).unpackExternal(Buf.of(packed), 3))
        .isEqualTo(packed.length);
    assertSameBytes(back, inMemory);
    Expect.assertFails(ErrorClass.TRUNCATE, () -> data.packExternal(Buf.of(packed), 4));

    try (MpiFile file = scratch(comm)) {
      file.setView(0, BYTE, BYTE, Representation.EXTERNAL32);
      file.writeAll(data);
      assertSameBytes(stored(comm), expected);
      // The file now ends within the long, which is left out.
      file.setSize(10);
      Arrays.fill(back, (byte) 0);
      assertThat(file.readAt(0, Buf.of(back).as(data.type(), 1)).bytes()).isEqualTo(10);
      assertSameBytes(back, Arrays.copyOf(Arrays.copyOf(inMemory, 6), back.length));
    }
  }

  @Check
  static void external32HasNoPadding(Comm comm) throws IOException {
    Datatype pair = Datatype.SHORT_INT;
    ByteBuffer mine = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());
    ByteBuffer expected = ByteBuffer.allocate(12 * comm.size());
    for (int item = 0; item < 2 * comm.size(); item++) {
      expected.putShort((short) item).putInt(-item);
      if (item % comm.size() == comm.rank()) {
        mine.putShort((short) item).putShort((short) 0).putInt(-item);
      }
    }
    try (MpiFile file = scratch(comm)) {
      file.setView(
          6L * comm.rank(), pair, pair.vector(2, 1, comm.size()), Representation.EXTERNAL32);
      file.writeAll(Buf.of(mine.flip()).as(pair));
      assertSameBytes(stored(comm), expected.array());
      byte[] back = new byte[16];
      file.readAtAll(0, Buf.of(back).as(pair));
      assertThat(back).isEqualTo(mine.array());

      Datatype struct = Datatype.struct(new int[] {1, 1}, new long[] {0, 8}, LONG, BYTE);
      assertThat(struct.contiguous(2).extent()).isEqualTo(32);
      assertThat(file.extentOf(struct.contiguous(2))).isEqualTo(18);
    }
  }
}
