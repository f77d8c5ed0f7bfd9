package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.UserFunction;
import mpi.Win;

/**
 * Breaches of the standard that Open MPI accepts. As a program, it commits the one that is named.
 */
public final class Breaches extends Chapter {
  /** More ints than a send copies at once. */
  private static final int MANY = 100_000;

  Breaches() throws MPIException {}

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    Breaches.class.getDeclaredMethod(args[0]).invoke(new Breaches());
    MPI.Finalize();
  }

  @Override
  void check() throws MPIException {
    arrayOfAnotherPrimitive();
    shortBufferedSendWithoutRoom();
    secondAttach();
    detachWithoutAttach();
    countBeyondADirectBuffer();
    windowBeyondItsBuffer();
    windowFreedUnderALock();
    operationFreedBeforeItsFirstUse();
    sendStartedTwice();
    overlappingSlices();
    oneBufferInAReduction();
    noBreach();
  }

  void arrayOfAnotherPrimitive() throws MPIException {
    int[] in = blank(3);
    world.sendRecv(new int[] {rank, 5}, 8, MPI.BYTE, right, 0, in, 4, MPI.CHAR, left, 0);
    assertThat(in).containsExactly(left, 5, UNTOUCHED);
    double[] bits = {rank + 1.5};
    world.bcast(MPI.slice(bits, 0), 1, MPI.LONG, 0);
    assertThat(bits).containsExactly(1.5);
  }

  void shortBufferedSendWithoutRoom() throws MPIException {
    int[] data = table(1000, i -> i + rank);
    world.bSend(data, 1000, INT, right, 0);
    MPI.attachBuffer(new byte[1]);
    world.ibSend(direct(data), 1000, INT, right, 0).waitFor();
    Prequest planned = world.bSendInit(direct(data), 1000, INT, right, 0);
    planned.start();
    planned.waitFor();
    for (int message = 0; message < 3; message++) {
      int[] in = new int[1000];
      world.recv(in, 1000, INT, left, 0);
      assertThat(in).isEqualTo(table(1000, i -> i + left));
    }
    MPI.detachBuffer();
    assertError(MPI.ERR_BUFFER, () -> world.bSend(new int[1024], 1024, INT, right, 0), "none");
  }

  void secondAttach() throws MPIException {
    byte[] larger = new byte[4 * MANY];
    MPI.attachBuffer(new byte[1]);
    MPI.attachBuffer(larger);
    world.bSend(new int[MANY], MANY, INT, right, 0);
    assertStatus(world.recv(new int[MANY], MANY, INT, left, 0), left, 0, MANY);
    assertThat(MPI.detachBuffer()).isSameAs(larger);
  }

  void detachWithoutAttach() throws MPIException {
    assertThat(MPI.detachBuffer()).isNull();
  }

  void countBeyondADirectBuffer() throws MPIException {
    IntBuffer in = direct(blank(3));
    Request receive = world.iRecv(in, 50, INT, left, 0);
    world.send(new int[] {rank, 1}, 2, INT, right, 0);
    assertStatus(receive.waitStatus(), left, 0, 2);
    assertThat(contents(in)).containsExactly(left, 1, UNTOUCHED);
    world.send(new int[] {4, 5, 6}, 3, INT, right, 0);
    assertStatus(world.recv(in, 50, INT, left, 0), left, 0, 3);
    world.send(new int[4], 4, INT, right, 0);
    assertError(MPI.ERR_TRUNCATE, () -> world.recv(in, 50, INT, left, 0), "room for 3 ints");
  }

  void windowBeyondItsBuffer() throws MPIException {
    IntBuffer exposed = MPI.newIntBuffer(rank == size - 1 ? 2 : 0);
    Win win = new Win(exposed, 3, 1, MPI.INFO_NULL, world);
    win.setErrhandler(MPI.ERRORS_RETURN);
    assertThat(win.getAttr(MPI.WIN_SIZE)).isEqualTo(12);
    win.fence(0);
    win.accumulate(direct(1), 1, INT, size - 1, 1, 1, INT, MPI.SUM);
    assertError(MPI.ERR_DISP, () -> win.put(direct(1), 1, INT, right, 2, 1, INT));
    win.free();
    assertThat(contents(exposed)).isEqualTo(rank == size - 1 ? new int[] {0, size} : new int[0]);
  }

  void windowFreedUnderALock() throws MPIException {
    IntBuffer exposed = MPI.newIntBuffer(1);
    Win win = new Win(exposed, 1, 1, MPI.INFO_NULL, world);
    win.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
    win.accumulate(direct(1), 1, INT, 0, 0, 1, INT, MPI.SUM);
    win.free();
    assertThat(exposed.get(0)).isEqualTo(rank == 0 ? size : 0);
  }

  void operationFreedBeforeItsFirstUse() throws MPIException {
    Op last =
        new Op(
            new UserFunction() {
              @Override
              public void call(Object in, Object inOut, int count, Datatype type) {}
            },
            false);
    last.free();
    int[] value = {rank};
    world.allReduce(value, 1, INT, last);
    assertThat(value).containsExactly(size - 1);
  }

  void sendStartedTwice() throws MPIException {
    Prequest send = world.sendInit(direct(table(MANY, i -> i)), MANY, INT, right, 0);
    send.start();
    send.start();
    for (int message = 0; message < 2; message++) {
      int[] in = new int[MANY];
      world.recv(in, MANY, INT, left, 0);
      assertThat(in).isEqualTo(table(MANY, i -> i));
    }
    send.waitFor();
  }

  void overlappingSlices() throws MPIException {
    int shift = MANY / 2;
    int[] data = table(MANY + shift, i -> i + rank);
    world.sendRecv(data, MANY, INT, right, 0, MPI.slice(data, shift), MANY, INT, left, 0);
    assertThat(Arrays.copyOfRange(data, shift, data.length)).isEqualTo(table(MANY, i -> i + left));

    int[] blocks = table(size + 1, i -> 10 * rank + i);
    world.allToAll(blocks, 1, INT, MPI.slice(blocks, 1), 1, INT);
    assertThat(blocks).endsWith(table(size, i -> 10 * i + rank));

    int[] sums = table(MANY + shift, i -> i);
    world.allReduce(sums, MPI.slice(sums, shift), MANY, INT, MPI.SUM);
    assertThat(Arrays.copyOfRange(sums, shift, sums.length)).isEqualTo(table(MANY, i -> i * size));
  }

  void oneBufferInAReduction() throws MPIException {
    int[] value = {1};
    world.allReduce(value, value, 1, INT, MPI.SUM);
    assertThat(value).containsExactly(size);
  }

  /** What only resembles a breach. */
  void noBreach() throws MPIException {
    int[] row = {0, rank, 0, 0, 0, 0};
    world.sendRecv(MPI.slice(row, 1), 1, INT, right, 0, MPI.slice(row, 2), 1, INT, left, 0);
    Datatype column = committed(Datatype.createVector(2, 1, 3, INT));
    world.sendRecv(MPI.slice(row, 1), 1, column, right, 0, row, 1, column, left, 0);
    column.free();
    assertThat(row).startsWith(left, rank, left);
    world.sendRecvReplace(row, 1, INT, left, 0, right, 0);
    assertThat(row[0]).isEqualTo(rank);
    for (Object pair : List.of(new byte[8], new int[2])) {
      world.allReduce(pair, 1, MPI.INT2, MPI.MAXLOC);
    }
  }
}
