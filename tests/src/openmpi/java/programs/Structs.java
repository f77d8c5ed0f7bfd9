package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import mpi.FloatComplex;
import mpi.MPI;
import mpi.MPIException;
import mpi.Struct;

/** Records that programs declare by subclassing Struct. */
final class Structs extends Chapter {
  Structs() throws MPIException {}

  @Override
  void check() throws MPIException {
    fieldsAreUnalignedAndTheExtentIsRoundedUp();
    anItemsBufferStartsAtIt();
    everyKindOfFieldTravels();
  }

  private static final class Point extends Struct {
    final int flag = addByte();
    final int weight = addDouble();
    final int id = addInt();

    @Override
    protected View newData() {
      return new View();
    }

    final class View extends Struct.Data {
      void fill(int seed) {
        putByte(flag, (byte) seed);
        putDouble(weight, seed + 1);
        putInt(id, seed + 2);
      }

      double[] values() {
        return new double[] {getByte(flag), getDouble(weight), getInt(id)};
      }
    }
  }

  private static final class Everything extends Struct {
    final Point point = new Point();
    final int letter = addChar();
    final int small = addShort();
    final int large = addLong();
    final int real = addFloat();
    final int bytes = addByte(2);
    final int chars = addChar(2);
    final int shorts = addShort(2);
    final int ints = addInt(2);
    final int longs = addLong(2);
    final int floats = addFloat(2);
    final int doubles = addDouble(2);

    final int origin = setOffset(80).addStruct(point);
    final int points = addStruct(point, 2);
    final int number = addData(MPI.FLOAT_COMPLEX);
    final int numbers = addData(MPI.FLOAT_COMPLEX, 2);

    Everything() throws MPIException {}

    @Override
    protected View newData() {
      return new View();
    }

    final class View extends Struct.Data {
      void fill(int seed) throws MPIException {
        putChar(letter, (char) seed);
        putShort(small, (short) (seed + 1));
        putLong(large, seed + 2);
        putFloat(real, seed + 3);
        putByte(bytes, 1, (byte) (seed + 4));
        putChar(chars, 1, (char) (seed + 5));
        putShort(shorts, 1, (short) (seed + 6));
        putInt(ints, 1, seed + 7);
        putLong(longs, 1, seed + 8);
        putFloat(floats, 1, seed + 9);
        putDouble(doubles, 1, seed + 10);
        FloatComplex.get(getBuffer(MPI.FLOAT_COMPLEX, number)).putReal(seed + 11);
        FloatComplex.get(getBuffer(MPI.FLOAT_COMPLEX, numbers, 1)).putImag(seed + 12);
        Point.View first = getData(point, origin);
        first.fill(seed + 13);
        Point.View last = getData(point, points, 1);
        last.fill(seed + 16);
      }

      double[] values() {
        return new double[] {
          getChar(letter),
          getShort(small),
          getLong(large),
          getFloat(real),
          getByte(bytes, 1),
          getChar(chars, 1),
          getShort(shorts, 1),
          getInt(ints, 1),
          getLong(longs, 1),
          getFloat(floats, 1),
          getDouble(doubles, 1),
          getFloat(number),
          getFloat(numbers, 3),
          getByte(origin),
          getDouble(origin + 1),
          getInt(origin + 9),
          getByte(points + 16)
        };
      }
    }
  }

  private void fieldsAreUnalignedAndTheExtentIsRoundedUp() throws MPIException {
    Point point = new Point();
    assertThat(List.of(point.flag, point.weight, point.id)).containsExactly(0, 1, 9);
    assertThatThrownBy(() -> point.setOffset(12)).isInstanceOf(IllegalArgumentException.class);
    assertThat(List.of(point.getType().getSize(), point.getExtent())).containsExactly(13, 16);
    assertThat(point.getType()).isSameAs(point.getType());
    assertThatThrownBy(point::addInt).isInstanceOf(AssertionError.class);
  }

  private void anItemsBufferStartsAtIt() throws MPIException {
    Point point = new Point();
    byte[] out = new byte[2 * point.getExtent()];
    Point.View second = point.getData(out, 1);
    second.fill(rank);
    byte[] in = new byte[point.getExtent()];
    world.sendRecv(
        second.getBuffer(), 1, point.getType(), right, 0, in, 1, point.getType(), left, 0);
    Point.View received = point.getData(in);
    assertThat(received.values()).containsExactly(left, left + 1, left + 2);
    assertThat(ByteBuffer.wrap(in).order(ByteOrder.nativeOrder()).getInt(9)).isEqualTo(left + 2);
    ByteBuffer bigEndian = ByteBuffer.allocate(16);
    Point.View own = point.getData(bigEndian);
    own.fill(0);
    assertThat(bigEndian.get(12)).isEqualTo((byte) 2);
  }

  private void everyKindOfFieldTravels() throws MPIException {
    Everything struct = new Everything();
    assertThat(List.of(struct.origin, struct.points, struct.number, struct.getExtent()))
        .containsExactly(80, 96, 128, 152);
    ByteBuffer buffer = MPI.newByteBuffer(2 * struct.getExtent());
    Everything.View second = struct.getData(buffer, 1);
    second.fill(rank);
    world.sendRecvReplace(buffer, 2, struct.getType(), right, 0, left, 0);
    assertThat(second.values())
        .isEqualTo(IntStream.range(left, left + 17).asDoubleStream().toArray());
  }
}
