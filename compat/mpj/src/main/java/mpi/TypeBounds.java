package mpi;

import dev.huddlempi.ErrorClass;

/**
 * A datatype's bounds, in array elements. The API sets both bounds of a type or neither, whereas
 * MPI 1.1's markers set each on its own.
 *
 * @param lowerMarked whether a marker has set the lower bound, which then outranks all data
 */
record TypeBounds(int lower, int upper, boolean lowerMarked, boolean upperMarked, boolean empty) {
  static final TypeBounds EMPTY = new TypeBounds(0, 0, false, false, true);
  static final TypeBounds LOWER_MARKER = new TypeBounds(0, 0, true, false, false);
  static final TypeBounds UPPER_MARKER = new TypeBounds(0, 0, false, true, false);

  static TypeBounds ofElements(int count) {
    return new TypeBounds(0, count, false, false, false);
  }

  int extent() {
    return fit((long) upper - lower);
  }

  /** Of {@code count} copies, the first at a displacement, and each a step after the one before. */
  TypeBounds repeated(long displacement, int count, long step) {
    if (empty || count == 0) {
      return EMPTY;
    }
    long span = count == 1 ? 0 : (count - 1L) * fit(step);
    return new TypeBounds(
        fit(displacement + lower + Math.min(0, span)),
        fit(displacement + upper + Math.max(0, span)),
        lowerMarked,
        upperMarked,
        false);
  }

  TypeBounds with(TypeBounds other) {
    if (empty || other.empty) {
      return empty ? other : this;
    }
    return new TypeBounds(
        lowerMarked == other.lowerMarked
            ? Math.min(lower, other.lower)
            : lowerMarked ? lower : other.lower,
        upperMarked == other.upperMarked
            ? Math.max(upper, other.upper)
            : upperMarked ? upper : other.upper,
        lowerMarked || other.lowerMarked,
        upperMarked || other.upperMarked,
        false);
  }

  static int fit(long elements) {
    if (elements != (int) elements) {
      throw MpjErrors.of(
          ErrorClass.COUNT,
          "describes "
              + Math.abs(elements)
              + " elements; an array holds at most "
              + Integer.MAX_VALUE
              + ".");
    }
    return (int) elements;
  }
}
