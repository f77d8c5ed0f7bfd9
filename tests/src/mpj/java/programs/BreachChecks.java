package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.LEFT;
import static programs.Ring.RANK;
import static programs.Ring.RIGHT;
import static programs.Ring.SIZE;
import static programs.Ring.WORLD;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import java.util.Arrays;
import mpi.Cartcomm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.Request;
import mpi.User_function;

/**
 * Breaches of the standard that MPJ Express accepts. As a program, it commits the one that is
 * named.
 */
final class BreachChecks {
  private BreachChecks() {}

  public static void main(String[] args) throws Exception {
    BreachChecks.class.getDeclaredMethod(MPI.Init(args)[0]).invoke(null);
    MPI.Finalize();
  }

  static void run() {
    countBeyondTheArray();
    bcastIntoLargerCount();
    typeWithoutCommit();
    freedOperation();
    freedCommunicator();
    negativeTag();
    placesOutsideTheGrid();
    collectivesOutsideTheGroup();
    callsAfterFinalize();
  }

  static void countBeyondTheArray() {
    Datatype spaced = Datatype.Vector(2, 1, 2, MPI.INT);
    spaced.Commit();
    int[] in = ints(0, -7, 0, -7);
    Request receive = WORLD.Irecv(in, 0, 5, spaced, LEFT, 0);
    WORLD.Send(ints(RANK, 9), 0, 2, MPI.INT, RIGHT, 0);
    assertThat(receive.Wait().Get_count(spaced)).isEqualTo(1);
    assertThat(in).containsExactly(LEFT, -7, 9, -7);
    WORLD.Send(in, 0, 0, MPI.INT, RIGHT, 0);
    assertThat(WORLD.Recv(in, 4, 5, MPI.INT, LEFT, 0).Get_count(MPI.INT)).isZero();
    WORLD.Send(in, 0, 4, MPI.INT, RIGHT, 0);
    refuses(() -> WORLD.Recv(in, 0, 5, spaced, LEFT, 0), "has room for");
  }

  static void bcastIntoLargerCount() {
    for (int count : ints(0, 2, 256, 257, 100_000)) {
      int[] data = new int[2 * count + 2];
      Arrays.fill(data, RANK == SIZE - 1 ? 7 : 9);
      WORLD.Bcast(data, 0, RANK == SIZE - 1 ? count : data.length - RANK % 2, MPI.INT, SIZE - 1);
      assertThat(Arrays.stream(data).filter(value -> value == 7).count())
          .isEqualTo(RANK == SIZE - 1 ? data.length : count);
    }
  }

  static void typeWithoutCommit() {
    int[] data = ints(RANK, RANK + 1);
    WORLD.Bcast(data, 0, 1, Datatype.Contiguous(2, MPI.INT), 0);
    assertThat(data).containsExactly(0, 1);
  }

  static void freedOperation() {
    Op last =
        new Op(
            new User_function() {
              @Override
              public void Call(
                  Object in, int inAt, Object inOut, int inOutAt, int count, Datatype type) {}
            },
            false);
    last.free();
    int[] result = ints(-1);
    WORLD.Allreduce(ints(RANK), 0, result, 0, 1, MPI.INT, last);
    assertThat(result).containsExactly(SIZE - 1);
  }

  static void freedCommunicator() {
    Intracomm copy = (Intracomm) WORLD.clone();
    copy.Free();
    assertThat(passOn(copy, 0)).isEqualTo(LEFT);
  }

  static void negativeTag() {
    assertThat(passOn(WORLD, -5)).isEqualTo(LEFT);
  }

  static void placesOutsideTheGrid() {
    Cartcomm grid = WORLD.Create_cart(ints(SIZE, 1), new boolean[2], false);
    assertThat(grid.Rank(ints(-1, 0))).isEqualTo(SIZE - 1);
    assertThat(grid.Rank(ints(SIZE, 1))).isZero();
    assertThat(grid.Coords(MPI.PROC_NULL)).containsExactly(MPI.PROC_NULL, 0);
    assertThat(WORLD.Create_cart(ints(SIZE, 1), new boolean[] {true}, false).Get().periods)
        .containsExactly(true, false);
  }

  static void collectivesOutsideTheGroup() {
    Intracomm others = WORLD.Create(WORLD.Group().Excl(ints(0)));
    int[] value = ints(10 + RANK);
    others.Bcast(value, 0, 1, MPI.INT, 0);
    assertThat(value).containsExactly(RANK == 0 ? 10 : 11);
    int[] count = ints(0);
    others.Reduce(ints(1), 0, count, 0, 1, MPI.INT, MPI.SUM, 0);
    assertThat(count).containsExactly(RANK == 1 ? SIZE - 1 : 0);
    others.Allreduce(ints(1), 0, count, 0, 1, MPI.INT, MPI.SUM);
    assertThat(count).containsExactly(RANK == 0 ? 1 : SIZE - 1);
  }

  static void callsAfterFinalize() {
    MPI.Finalize();
    assertThat(passOn(WORLD, 0)).isEqualTo(LEFT);
    WORLD.Barrier();
    assertThat(MPI.Initialized()).isFalse();
    MPI.Init(new String[0]);
  }

  private static int passOn(Intracomm comm, int tag) {
    int[] in = ints(-1);
    comm.Sendrecv(ints(RANK), 0, 1, MPI.INT, RIGHT, tag, in, 0, 1, MPI.INT, LEFT, tag);
    return in[0];
  }
}
