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
import mpi.Request;
import mpi.Win;

/** Negative strides and displacements reach from a slice into its parent, and no further. */
final class Slices extends Chapter {
  private static final int LENGTH = 10;

  private final Datatype backwards = committed(Datatype.createVector(4, 1, -3, INT));

  Slices() throws MPIException {}

  @Override
  void check() throws MPIException {
    IntBuffer ordinary =
        ByteBuffer.allocateDirect(4 * LENGTH).order(ByteOrder.nativeOrder()).asIntBuffer();
    // The first of these two lies just before the second in the shared heap.
    for (IntBuffer parent : List.of(MPI.newIntBuffer(LENGTH), MPI.newIntBuffer(LENGTH), ordinary)) {
      messagesRunBackwards(parent);
      nonblockingAndOneSidedCallsRunBackwards(parent);
      assertError(
          MPI.ERR_BUFFER,
          () -> world.send(MPI.slice(parent, 8), 1, backwards, right, 0),
          "ints -1 to 8");
      assertError(MPI.ERR_BUFFER, () -> world.iRecv(MPI.slice(parent, 8), 1, backwards, left, 0));
    }
    messagesRunBackwards(IntBuffer.allocate(LENGTH));
    assertThatThrownBy(() -> world.send(MPI.slice(new int[LENGTH], 8), 1, backwards, right, 0))
        .isInstanceOf(ArrayIndexOutOfBoundsException.class);
    displacementsMayBeNegative();
  }

  private void messagesRunBackwards(IntBuffer parent) throws MPIException {
    parent.put(0, table(LENGTH, i -> i));
    int[] in = new int[4];
    IntBuffer last = MPI.slice(MPI.slice(parent, 4), 5);
    world.sendRecv(last, 1, backwards, right, 0, in, 4, INT, left, 0);
    assertThat(in).containsExactly(9, 6, 3, 0);
    Datatype descending = committed(Datatype.createResized(INT, 0, -4));
    world.sendRecv(in, 4, INT, right, 0, last, 4, descending, left, 0);
    assertThat(contents(parent)).containsExactly(0, 1, 2, 3, 4, 5, 0, 3, 6, 9);
  }

  private void nonblockingAndOneSidedCallsRunBackwards(IntBuffer parent) throws MPIException {
    parent.put(0, new int[LENGTH]);
    IntBuffer last = parent.slice(9, 1);
    Request receive = world.iRecv(last, 1, backwards, left, 0);
    world.send(new int[] {1, 2, 3, 4}, 4, INT, right, 0);
    receive.waitFor();
    assertThat(contents(parent)).containsExactly(4, 0, 0, 3, 0, 0, 2, 0, 0, 1);
    IntBuffer exposed = MPI.newIntBuffer(4);
    Win win = new Win(exposed, 4, 1, MPI.INFO_NULL, world);
    win.fence(0);
    win.put(last, 1, backwards, right, 0, 4, INT);
    win.free();
    assertThat(contents(exposed)).containsExactly(1, 2, 3, 4);
  }

  private void displacementsMayBeNegative() throws MPIException {
    IntBuffer all = MPI.newIntBuffer(size);
    world.allGatherv(
        new int[] {rank},
        1,
        INT,
        MPI.slice(all, size - 1),
        table(size, i -> 1),
        table(size, i -> -i),
        INT);
    assertThat(contents(all)).containsExactly(table(size, i -> size - 1 - i));
  }
}
