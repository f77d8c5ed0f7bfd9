package mpi;

import dev.huddlempi.ErrorClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks array arguments that need an entry for each rank, block or dimension, and cuts them to
 * that length. As in C, a program may pass a longer array.
 */
final class ArrayArgs {
  private ArrayArgs() {}

  static int[] first(int needed, int @Nullable [] table, String what) {
    check(needed, table == null ? 0 : table.length, what);
    return table == null
        ? new int[0]
        : table.length == needed ? table : Arrays.copyOf(table, needed);
  }

  static boolean[] first(int needed, boolean[] table, String what) {
    check(needed, table.length, what);
    return Arrays.copyOf(table, needed);
  }

  static Datatype[] first(int needed, Datatype[] table, String what) {
    check(needed, table.length, what);
    return Arrays.copyOf(table, needed);
  }

  private static void check(int needed, int given, String what) {
    if (given < needed) {
      throw Errors.of(
          ErrorClass.ARG, "needs " + needed + " " + what + ", but was given " + given + ".");
    }
  }
}
