package dev.huddlempi;

import dev.huddlempi.runtime.error.ErrorKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The collectives for arrays of records. Each rank's array travels as one object. */
final class RecordCollectives {
  private RecordCollectives() {}

  /**
   * The blocks that a collective has received, one after another, in an array like {@code mine}.
   */
  static <R extends Record> R[] join(Comm comm, R[] mine, List<R[]> blocks) {
    present(comm, mine);
    int[] counts = new int[blocks.size()];
    for (int rank = 0; rank < counts.length; rank++) {
      R[] block = blocks.get(rank);
      if (!areAlike(mine, block)) {
        throw unlike(comm, mine, block, "rank " + rank);
      }
      counts[rank] = block.length;
    }
    R[] all = Arrays.copyOf(mine, ArrayCollectives.total(comm, counts));
    int start = 0;
    for (R[] block : blocks) {
      System.arraycopy(block, 0, all, start, block.length);
      start += block.length;
    }
    return all;
  }

  private static boolean areAlike(Record[] mine, Record @Nullable [] other) {
    return other != null && other.getClass() == mine.getClass();
  }

  private static RuntimeException unlike(
      Comm comm, Record[] mine, Record @Nullable [] other, String sender) {
    return comm.state.error(
        ErrorKind.TYPE,
        "has a %s, but %s sent %s."
            .formatted(
                mine.getClass().getTypeName(),
                sender,
                other == null ? "null" : "a " + other.getClass().getTypeName()));
  }

  static <T> T present(Comm comm, @Nullable T value) {
    if (value == null) {
      throw comm.state.error(
          ErrorKind.BUFFER, "has null where this rank needs a record or an array.");
    }
    return value;
  }

  static <R extends Record> R[] scatter(Comm comm, R @Nullable [] all, int root) {
    List<R[]> blocks = null;
    if (comm.rank() == root && all != null) {
      blocks = new ArrayList<>();
      for (int rank = 0; rank < comm.size(); rank++) {
        Block block = Block.of(all.length, comm.size(), rank);
        blocks.add(Arrays.copyOfRange(all, block.start(), block.end()));
      }
    }
    return Objects.requireNonNull(comm.objects().<R[]>scatter(blocks, root));
  }

  /** Combines two arrays item by item. The left one is the reduction's own copy. */
  static <R extends Record> BinaryOperator<R[]> itemByItem(Comm comm, BinaryOperator<R> op) {
    return (left, right) -> {
      if (!areAlike(present(comm, left), right)) {
        throw unlike(comm, left, right, "another rank");
      }
      if (right.length != left.length) {
        throw comm.state.error(
            ErrorKind.COUNT,
            "was given %s records on rank 0, but %s on another rank."
                .formatted(left.length, right.length));
      }
      Arrays.setAll(left, item -> op.apply(left[item], right[item]));
      return left;
    };
  }
}
