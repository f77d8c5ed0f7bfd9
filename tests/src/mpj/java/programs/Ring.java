package programs;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Array;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** This rank's place among all, and what the checks share. */
final class Ring {
  static final Intracomm WORLD = MPI.COMM_WORLD;
  static final int RANK = WORLD.Rank();
  static final int SIZE = WORLD.Size();
  static final int LEFT = (RANK + SIZE - 1) % SIZE;
  static final int RIGHT = (RANK + 1) % SIZE;

  private Ring() {}

  static int[] ints(int... values) {
    return values;
  }

  static int[] ints(int length, IntUnaryOperator value) {
    return IntStream.range(0, length).map(value).toArray();
  }

  /** An array of a base type, or of strings for objects, whose elements stand for the numbers. */
  static Object array(Datatype type, int... numbers) {
    Class<?> element =
        switch (type.baseType) {
          case 1 -> byte.class;
          case 2 -> char.class;
          case 3 -> short.class;
          case 4 -> boolean.class;
          case 5 -> int.class;
          case 6 -> long.class;
          case 7 -> float.class;
          case 8 -> double.class;
          default -> String.class;
        };
    Object array = Array.newInstance(element, numbers.length);
    for (int i = 0; i < numbers.length; i++) {
      int number = numbers[i];
      Array.set(
          array,
          i,
          switch (type.baseType) {
            case 1 -> (Object) (byte) number;
            case 2 -> (Object) (char) number;
            case 3 -> (Object) (short) number;
            case 4 -> (Object) (number % 2 != 0);
            case 12 -> "#" + number;
            default -> (Object) number;
          });
    }
    return array;
  }

  static List<Datatype> baseTypes() {
    return List.of(
        MPI.BYTE,
        MPI.CHAR,
        MPI.SHORT,
        MPI.BOOLEAN,
        MPI.INT,
        MPI.LONG,
        MPI.FLOAT,
        MPI.DOUBLE,
        MPI.OBJECT);
  }

  /** The call fails with a message that names this rank, the program's line, and the texts. */
  static void refuses(Runnable call, String... texts) {
    assertThatThrownBy(call::run)
        .isInstanceOf(MPIException.class)
        .hasMessageMatching("(?s)rank " + RANK + ": [\\w ]+ at \\w+Checks.java:\\d+ .*")
        .hasMessageContainingAll(texts);
  }
}
