package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.LEFT;
import static programs.Ring.RANK;
import static programs.Ring.RIGHT;
import static programs.Ring.SIZE;
import static programs.Ring.WORLD;
import static programs.Ring.refuses;

import java.io.Serializable;
import java.util.Arrays;
import mpi.MPI;

final class ObjectChecks {
  private record Point(int x) implements Serializable {}

  private ObjectChecks() {}

  static void run() {
    copiesReplaceTheSlots();
    rowsOfAMatrix();
    mistakes();
  }

  private static void copiesReplaceTheSlots() {
    Point shared = new Point(RANK);
    WORLD.Send(new Object[] {shared, null, shared}, 0, 3, MPI.OBJECT, RIGHT, 0);
    Point[] points = new Point[WORLD.Probe(LEFT, 0).Get_count(MPI.OBJECT)];
    Arrays.fill(points, new Point(-1));
    WORLD.Recv(points, 0, points.length, MPI.OBJECT, LEFT, 0);
    assertThat(points).containsExactly(new Point(LEFT), null, new Point(LEFT));
    assertThat(points[0]).isSameAs(points[2]).isNotSameAs(shared);
  }

  private static void rowsOfAMatrix() {
    double[][] matrix = new double[4][30_001];
    matrix[1][30_000] = RANK + 0.5;
    double[] replaced = matrix[2];
    WORLD.Isend(matrix, 0, 2, MPI.OBJECT, RIGHT, 1);
    matrix[1][30_000] = -1;
    WORLD.Recv(matrix, 2, 2, MPI.OBJECT, LEFT, 1);
    assertThat(matrix[3][30_000]).isEqualTo(LEFT + 0.5);
    assertThat(matrix[2] == replaced).isFalse();

    double[] rootsOwn = matrix[3];
    WORLD.Bcast(matrix, 3, 1, MPI.OBJECT, 0);
    assertThat(matrix[3][30_000]).isEqualTo(SIZE - 0.5);
    assertThat(matrix[3] == rootsOwn).isEqualTo(RANK == 0);
  }

  private static void mistakes() {
    refuses(
        () -> WORLD.Send(new Object[] {new Object()}, 0, 1, MPI.OBJECT, RIGHT, 2),
        "NotSerializableException");
    for (int i = 0; i < 4; i++) {
      WORLD.Send(new Object[] {"text", 7}, 0, 2, MPI.OBJECT, RIGHT, 2);
    }
    String[] strings = new String[2];
    refuses(() -> WORLD.Recv("no array", 0, 2, MPI.OBJECT, LEFT, 2), "array of references");
    refuses(() -> WORLD.Recv(strings, 0, 1, MPI.OBJECT, LEFT, 2), "room for 1 objects", "sent 2");
    refuses(
        () -> WORLD.Recv(strings, 0, 2, MPI.OBJECT, LEFT, 2),
        "java.lang.Integer",
        "java.lang.String");
    refuses(() -> WORLD.Recv(strings, 1, 2, MPI.OBJECT, LEFT, 2), "holds 2");
    refuses(() -> WORLD.Recv(new byte[999], 0, 999, MPI.BYTE, LEFT, 2), "sent MPI.OBJECT");
    assertThat(strings).containsOnlyNulls();
  }
}
