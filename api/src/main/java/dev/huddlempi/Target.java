package dev.huddlempi;

import org.jspecify.annotations.Nullable;

/** A place in a window: a rank, and a displacement in that rank's units. */
public final class Target {
  final int rank;
  final long displacement;

  /** Null if the type and the count are those of the caller's own buffer. */
  final @Nullable Datatype type;

  final long count;

  /** The size of the items when packed; negative if no window can hold that count. */
  final long bytes;

  private Target(int rank, long displacement, @Nullable Datatype type, long count) {
    this.rank = rank;
    this.displacement = displacement;
    this.type = type;
    this.count = count;
    long size = type == null ? 0 : type.size();
    bytes = count < 0 || Math.multiplyHigh(count, size) != 0 ? -1 : count * size;
  }

  /** As many items as the caller's own buffer has, of the same type. */
  public static Target at(int rank, long displacement) {
    return new Target(rank, displacement, null, 0);
  }

  /** Items of a type of its own, such as a column where the caller has a row. */
  public static Target at(int rank, long displacement, Datatype type, long count) {
    return new Target(rank, displacement, type, count);
  }
}
