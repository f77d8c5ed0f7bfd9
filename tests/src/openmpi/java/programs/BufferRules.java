package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;

/** What serves as a buffer, and where its data starts. */
final class BufferRules extends Chapter {
  BufferRules() throws MPIException {}

  @Override
  void check() throws MPIException {
    everyPrimitiveTravelsInArraysAndSlices();
    everyPrimitiveTravelsInDirectSlices();
    positionAndLimitAreIgnoredAndLeftAlone();
    directBuffersAreRawMemory();
    unfitBuffersAreRefused();
  }

  private void everyPrimitiveTravelsInArraysAndSlices() throws MPIException {
    assertThat(echo(MPI.slice(new byte[] {1, 2}, 1), new byte[1], MPI.BYTE)).containsExactly(2);
    assertThat(echo(MPI.slice(new char[] {1, 'b'}, 1), new char[1], MPI.CHAR)).containsExactly('b');
    assertThat(echo(MPI.slice(new short[] {1, 2}, 1), new short[1], MPI.SHORT)).containsExactly(2);
    assertThat(echo(MPI.slice(new int[] {1, 2}, 1), new int[1], INT)).containsExactly(2);
    assertThat(echo(MPI.slice(new long[] {1, 2}, 1), new long[1], MPI.LONG)).containsExactly(2);
    assertThat(echo(MPI.slice(new float[] {1, 2}, 1), new float[1], MPI.FLOAT)).containsExactly(2);
    assertThat(echo(MPI.slice(new double[] {1, 2}, 1), new double[1], MPI.DOUBLE))
        .containsExactly(2);
    assertThat(echo(new boolean[] {true}, new boolean[1], MPI.BOOLEAN)).containsExactly(true);
  }

  private void everyPrimitiveTravelsInDirectSlices() throws MPIException {
    assertThat(echo(MPI.slice(MPI.newByteBuffer(2).put(1, (byte) 2), 1), new byte[1], MPI.BYTE))
        .containsExactly(2);
    assertThat(echo(MPI.slice(MPI.newCharBuffer(2).put(1, 'b'), 1), new char[1], MPI.CHAR))
        .containsExactly('b');
    assertThat(echo(MPI.slice(MPI.newShortBuffer(2).put(1, (short) 2), 1), new short[1], MPI.SHORT))
        .containsExactly(2);
    assertThat(echo(MPI.slice(direct(1, 2), 1), new int[1], INT)).containsExactly(2);
    assertThat(echo(MPI.slice(MPI.newLongBuffer(2).put(1, 2), 1), new long[1], MPI.LONG))
        .containsExactly(2);
    assertThat(echo(MPI.slice(MPI.newFloatBuffer(2).put(1, 2), 1), new float[1], MPI.FLOAT))
        .containsExactly(2);
    assertThat(echo(MPI.slice(MPI.newDoubleBuffer(2).put(1, 2), 1), new double[1], MPI.DOUBLE))
        .containsExactly(2);
  }

  private void positionAndLimitAreIgnoredAndLeftAlone() throws MPIException {
    assertThat(echo(IntBuffer.wrap(new int[] {5, 6, 7}, 1, 2), new int[1], INT)).containsExactly(5);
    IntBuffer in = direct(0, 0, 0).position(1).limit(2);
    MPI.COMM_SELF.sendRecv(direct(1, 2, 3), 3, INT, 0, 0, in, 3, INT, 0, 0);
    assertThat(contents(in)).containsExactly(1, 2, 3);
    assertThat(List.of(in.position(), in.limit())).containsExactly(1, 2);
    assertThat(MPI.slice(in, 2).isDirect()).isTrue();
    assertThat(List.of(in.position(), in.limit())).containsExactly(2, 3);
    assertThat(MPI.slice(ByteBuffer.allocate(4), 1).order()).isEqualTo(ByteOrder.nativeOrder());
  }

  private void directBuffersAreRawMemory() throws MPIException {
    ByteBuffer foreign = MPI.newByteBuffer(4).putInt(0, 258).order(ByteOrder.BIG_ENDIAN);
    assertThat(echo(foreign, new int[1], INT)).containsExactly(258);
    assertThat(
            echo(new long[] {Double.doubleToLongBits(1.5)}, MPI.newDoubleBuffer(1), MPI.LONG)
                .get(0))
        .isEqualTo(1.5);
  }

  private void unfitBuffersAreRefused() {
    assertThatThrownBy(() -> world.send(new int[300], 700, INT, right, 0))
        .isInstanceOf(ArrayIndexOutOfBoundsException.class)
        .hasMessageContainingAll("rank " + rank, "send at BufferRules.java", "300", "700");
    assertThatThrownBy(() -> world.recv(MPI.slice(new int[3], 2), 2, INT, left, 0))
        .isInstanceOf(ArrayIndexOutOfBoundsException.class);
    assertError(
        MPI.ERR_BUFFER, () -> world.iSend(MPI.newIntBuffer(300), 700, INT, right, 0), "300", "700");
    assertThatThrownBy(() -> world.iRecv(IntBuffer.allocate(1), 1, INT, left, 0))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("direct");
    assertThatThrownBy(() -> world.iBcast(IntBuffer.allocate(1), 1, INT, 0))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> world.send(new short[3], 2, INT, right, 0))
        .isInstanceOf(ArrayIndexOutOfBoundsException.class);
    assertError(MPI.ERR_BUFFER, () -> world.send(new int[1][1], 1, INT, right, 0), "int[][]");
    assertError(MPI.ERR_BUFFER, () -> world.send("text", 1, MPI.CHAR, right, 0), "String");
    assertError(MPI.ERR_BUFFER, () -> world.send(null, 1, INT, right, 0), "null");
  }

  private <T> T echo(Object out, T in, Datatype type) throws MPIException {
    world.sendRecv(out, 1, type, right, 0, in, 1, type, left, 0);
    return in;
  }
}
