package dev.huddlempi;

/** Checks of arguments that belong to no communicator. */
final class Checks {
  private Checks() {}

  /** {@code what} has its article, as in "a count". */
  static void notNegative(ErrorClass errorClass, String what, long value) {
    if (value < 0) {
      throw new MpiException(
          errorClass, "was given " + what + " of " + value + "; it must be 0 or more.");
    }
  }

  static void inRange(ErrorClass errorClass, String what, long value, long limit) {
    if (value < 0 || value >= limit) {
      throw new MpiException(errorClass, outOfRange(what, value, limit));
    }
  }

  static String outOfRange(String what, long value, long limit) {
    return "was given "
        + what
        + " "
        + value
        + (limit == 0
            ? "; there is none to choose from."
            : "; the valid range is 0 to " + (limit - 1) + ".");
  }

  static void sameLength(String first, long firstLength, String second, long secondLength) {
    if (firstLength != secondLength) {
      throw new MpiException(
          ErrorClass.ARG,
          "was given " + firstLength + " " + first + " for " + secondLength + " " + second + ".");
    }
  }
}
