package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Op;
import dev.huddlempi.Status;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every kind of memory as a source and as a target. */
final class BufferChecks {
  private BufferChecks() {}

  private static void shift(Comm comm, Buf out, Buf in) {
    Status status = comm.sendrecv(out, next(comm), 0, in, previous(comm), 0);
    assertThat(status.count(in.type())).isEqualTo(in.count());
  }

  @Check
  static void arraysOfEveryTypeTravelToAndFromRows(Comm comm) {
    byte[][] bytes = {{0}, {}, {0, 0}};
    short[][] shorts = {{0, 0}, {0}};
    char[][] chars = {{0}, {0}};
    long[][] longs = {{0}, {0}};
    float[][] floats = {{0}, {0}};
    double[][] doubles = {{0}, {0}};
    boolean[][] booleans = {{false}, {true}};
    shift(comm, Buf.of(new byte[] {1, -2, 3}), Buf.of(bytes));
    shift(comm, Buf.of(new short[] {1, -2, 3}), Buf.of(shorts));
    shift(comm, Buf.of(new char[] {'a', '\uffff'}), Buf.of(chars));
    shift(comm, Buf.of(new long[] {1, Long.MIN_VALUE}), Buf.of(longs));
    shift(comm, Buf.of(new float[] {1, -0f}), Buf.of(floats));
    shift(comm, Buf.of(new double[] {1, Double.NaN}), Buf.of(doubles));
    shift(comm, Buf.of(new boolean[] {true, false}), Buf.of(booleans));
    assertThat(
            Arrays.deepToString(
                new Object[] {bytes, shorts, chars, longs, floats, doubles, booleans}))
        .isEqualTo(
            "[[[1], [], [-2, 3]], [[1, -2], [3]], [[a], [\uffff]], [[1], [-9223372036854775808]],"
                + " [[1.0], [-0.0]], [[1.0], [NaN]], [[true], [false]]]");
  }

  @Check
  static void aLargeMatrixTravelsToRowsOfAnotherWidth(Comm comm) {
    int[][] wide = new int[301][];
    Arrays.setAll(wide, row -> ints(997, column -> 997 * row + column));
    int[][] tall = new int[997][301];
    shift(comm, Buf.of(wide), Buf.of(tall));
    assertThat(Stream.of(tall).flatMapToInt(IntStream::of).toArray())
        .isEqualTo(ints(301 * 997, i -> i));
    int[] column = new int[997];
    shift(comm, Buf.of(tall).from(5).strided(997, 1, 301), Buf.of(column));
    assertThat(column).isEqualTo(ints(997, row -> 301 * row + 5));
  }

  private static List<IntBuffer> intBuffers(int ints) {
    int bytes = Integer.BYTES * ints;
    ByteOrder order = ByteOrder.nativeOrder();
    return List.of(
        IntBuffer.allocate(ints),
        IntBuffer.wrap(new int[ints + 3], 3, ints).slice(),
        ByteBuffer.allocate(bytes + 1).position(1).slice().order(order).asIntBuffer(),
        ByteBuffer.allocateDirect(bytes + 1).position(1).order(order).asIntBuffer(),
        ByteBuffer.allocateDirect(bytes + 8).order(order).asIntBuffer().position(2).slice());
  }

  @Check
  static void nioBuffersAreUsedFromPositionToLimit(Comm comm) {
    for (IntBuffer source : intBuffers(5)) {
      source.put(new int[] {1, 2, 3, 4, 5}).position(2).limit(4);
      for (IntBuffer out : List.of(source, source.asReadOnlyBuffer())) {
        for (IntBuffer in : intBuffers(4)) {
          shift(comm, Buf.of(out), Buf.of(in.position(1).limit(3)));
          assertThat(List.of(out.position(), in.position())).containsExactly(2, 1);
          assertThat(in.clear()).isEqualTo(IntBuffer.wrap(new int[] {0, 3, 4, 0}));
        }
      }
    }
  }

  @Check
  static void nioBuffersOfEveryTypeTravel(Comm comm) {
    ByteBuffer in = ByteBuffer.allocateDirect(8).order(ByteOrder.nativeOrder());
    shift(comm, Buf.of(ShortBuffer.wrap(new short[] {1, 2, 3, 4})), Buf.of(in.asShortBuffer()));
    assertThat(in.getShort(6)).isEqualTo((short) 4);
    shift(comm, Buf.of(CharBuffer.wrap("abcd".toCharArray())), Buf.of(in.asCharBuffer()));
    assertThat(in.asCharBuffer().toString()).isEqualTo("abcd");
    shift(comm, Buf.of(FloatBuffer.wrap(new float[] {1, 2})), Buf.of(in.asFloatBuffer()));
    assertThat(in.getFloat(4)).isEqualTo(2);
    shift(comm, Buf.of(LongBuffer.wrap(new long[] {-5})), Buf.of(in.asLongBuffer()));
    assertThat(in.getLong(0)).isEqualTo(-5);
    shift(comm, Buf.of(DoubleBuffer.wrap(new double[] {0.1})), Buf.of(in.asDoubleBuffer()));
    assertThat(in.getDouble(0)).isEqualTo(0.1);
    shift(comm, Buf.of(ByteBuffer.allocate(8).put(7, (byte) 9).asReadOnlyBuffer()), Buf.of(in));
    assertThat(in.get(7)).isEqualTo((byte) 9);
  }

  @Check
  static void joinedBuffersTravelAsOneStruct(Comm comm) {
    int[] id = new int[1];
    double[] position = new double[4];
    ByteBuffer flags = ByteBuffer.allocateDirect(3);
    Buf in = Buf.join(Buf.of(id), Buf.of(position).strided(2, 1, 2), Buf.of(flags));
    Buf out = Buf.join(one(comm.rank()), Buf.of(new double[] {1, 2}), Buf.of(new byte[] {7, 8, 9}));
    Status status = comm.sendrecv(out, next(comm), 0, in, previous(comm), 0);
    assertThat(status.count(in.type())).isEqualTo(1);
    assertThat(status.elements(in.type())).isEqualTo(6);
    assertThat(id).containsExactly(previous(comm));
    assertThat(position).containsExactly(1, 0, 2, 0);
    assertThat(flags.get(2)).isEqualTo((byte) 9);

    int[] first = {1};
    int[] rest = {2, 3};
    comm.allreduce(Buf.IN_PLACE, Buf.join(Buf.of(first), Buf.of(rest)), Op.SUM);
    assertThat(List.of(first[0], rest[1])).containsExactly(comm.size(), 3 * comm.size());
  }

  @Check
  static void packedDataIsReceivedByItsTypes(Comm comm) {
    Buf packed = Buf.of(new byte[64]);
    long end = Buf.of(new double[] {0.5}).pack(packed, one(6).pack(packed, 0));
    int[] anInt = new int[1];
    double[] aDouble = new double[1];
    shift(comm, packed.slice(0, end), Buf.join(Buf.of(anInt), Buf.of(aDouble)));
    assertThat(anInt).containsExactly(6);
    assertThat(aDouble).containsExactly(0.5);
  }
}
