package mpi;

import dev.huddlempi.ErrorClass;

/**
 * A datatype's bounds, in array elements. The dialect tracks them itself, because the markers
 * MPI.LB and MPI.UB set each bound separately, whereas Huddle's API sets both or neither.
 *
 * @param lowerMarked whether MPI.LB has set the lower bound, which data then no longer moves
 */
record TypeBounds(int lower, int upper, boolean lowerMarked, boolean upperMarked, boolean empty) {
  static final TypeBounds EMPTY = new TypeBounds(0, 0, false, false, true);
  static final TypeBounds LOWER_MARKER = new TypeBounds(0, 0, true, false, false);
  static final TypeBounds UPPER_MARKER = new TypeBounds(0, 0, false, true, false);

  static TypeBounds ofElements(int count) {
    return new TypeBounds(0, count, false, false, false);
  }

  int extent() {
    return toInt((long) upper - lower);
  }

  /** The bounds of {@code count} copies that start at a displacement, {@code step} apart. */
  TypeBounds repeated(long displacement, int count, long step) {
    if (empty || count == 0) {
      return EMPTY;
    }
    long span = count == 1 ? 0 : (count - 1L) * toInt(step);
    return new TypeBounds(
        toInt(displacement + lower + Math.min(0, span)),
        toInt(displacement + upper + Math.max(0, span)),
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

  static int toInt(long elements) {
    if (elements != (int) elements) {
      throw MpjErrors.of(
          ErrorClass.COUNT,
          "describes %s elements; an array holds at most %s."
              .formatted(Math.abs(elements), Integer.MAX_VALUE));
    }
    return (int) elements;
  }
}
