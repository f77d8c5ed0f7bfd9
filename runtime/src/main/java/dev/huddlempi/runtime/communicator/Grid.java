package dev.huddlempi.runtime.communicator;

import dev.huddlempi.collectives.Team;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arithmetic of a Cartesian grid whose last coordinate varies fastest. */
public final class Grid {
  public final int[] dims;
  public final boolean[] periodic;

  public Grid(int[] dims, boolean[] periodic) {
    ErrorKind.checkSameLength("periods", periodic.length, "dimensions", dims.length);
    for (int length : dims) {
      if (length < 1) {
        throw ErrorKind.DIMS.error(
            "was given the dimensions " + Arrays.toString(dims) + "; each must be 1 or more.");
      }
    }
    this.dims = dims.clone();
    this.periodic = periodic.clone();
  }

  /** The number of ranks. It stops at Integer.MAX_VALUE, which no job reaches. */
  public int size() {
    long size = 1;
    for (int length : dims) {
      size = Math.min(Integer.MAX_VALUE, size * length);
    }
    return (int) size;
  }

  public int[] coordinates(int rank) {
    int[] coordinates = new int[dims.length];
    int rest = rank;
    for (int axis = dims.length - 1; axis >= 0; axis--) {
      coordinates[axis] = rest % dims[axis];
      rest /= dims[axis];
    }
    return coordinates;
  }

  /** Wraps periodic coordinates; PROC_NULL past an open edge. */
  public int rankAt(long[] coordinates) {
    int rank = 0;
    for (int axis = 0; axis < dims.length; axis++) {
      int wrapped = Math.floorMod(coordinates[axis], dims[axis]);
      if (wrapped != coordinates[axis] && !periodic[axis]) {
        return Team.PROC_NULL;
      }
      rank = rank * dims[axis] + wrapped;
    }
    return rank;
  }

  public int neighbor(int rank, int axis, long distance) {
    long[] coordinates = Arrays.stream(coordinates(rank)).asLongStream().toArray();
    coordinates[axis] += distance;
    return rankAt(coordinates);
  }

  /** The grid of the dimensions whose flag equals {@code wanted}. */
  public Grid select(boolean[] flags, boolean wanted) {
    int[] axes = axes(flags, wanted);
    boolean[] periods = new boolean[axes.length];
    for (int i = 0; i < axes.length; i++) {
      periods[i] = periodic[axes[i]];
    }
    return new Grid(Arrays.stream(axes).map(axis -> dims[axis]).toArray(), periods);
  }

  public static int[] axes(boolean[] flags, boolean wanted) {
    return IntStream.range(0, flags.length).filter(axis -> flags[axis] == wanted).toArray();
  }

  /**
   * Factors a number, largest first, with the largest factor as small as can be, then the next, and
   * so on. Null if it cannot be done with factors up to {@code limit}.
   */
  public static int @Nullable [] factor(int number, int factors, int limit) {
    if (number == 1 || factors == 0) {
      int[] ones = new int[factors];
      Arrays.fill(ones, 1);
      return number == 1 ? ones : null;
    }
    for (int first : divisors(number)) {
      int[] rest = first > 1 && first <= limit ? factor(number / first, factors - 1, first) : null;
      if (rest != null) {
        return IntStream.concat(IntStream.of(first), Arrays.stream(rest)).toArray();
      }
    }
    return null;
  }

  private static int[] divisors(int number) {
    return IntStream.rangeClosed(1, (int) Math.sqrt(number))
        .filter(divisor -> number % divisor == 0)
        .flatMap(divisor -> IntStream.of(divisor, number / divisor))
        .sorted()
        .toArray();
  }
}
