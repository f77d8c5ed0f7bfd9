package dev.huddlempi;

import java.io.Serializable;

/**
 * A value and the rank that it came from. As the operation of any reduction of objects, {@code
 * Located::min} is MINLOC and {@code Located::max} is MAXLOC.
 */
public record Located<T extends Comparable<? super T>>(T value, int rank) implements Serializable {
  /** The one with the lesser value, or of equal values the lower rank. */
  public Located<T> min(Located<T> other) {
    return choose(other, value.compareTo(other.value));
  }

  /** The one with the greater value, or of equal values the lower rank. */
  public Located<T> max(Located<T> other) {
    return choose(other, other.value.compareTo(value));
  }

  private Located<T> choose(Located<T> other, int order) {
    return order < 0 || (order == 0 && rank <= other.rank) ? this : other;
  }
}
