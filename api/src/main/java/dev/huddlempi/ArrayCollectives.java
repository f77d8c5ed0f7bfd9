package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that return a new array, for arrays {@code A} of one primitive type. To gather,
 * the ranks exchange their counts first, so that the data goes straight to its place.
 */
record ArrayCollectives<A>(int itemBytes, IntFunction<A> allocate, Function<A, Buf> view) {
  static final ArrayCollectives<int[]> INTS =
      new ArrayCollectives<>(Integer.BYTES, int[]::new, Buf::of);
  static final ArrayCollectives<long[]> LONGS =
      new ArrayCollectives<>(Long.BYTES, long[]::new, Buf::of);
  static final ArrayCollectives<double[]> DOUBLES =
      new ArrayCollectives<>(Double.BYTES, double[]::new, Buf::of);

  A scatter(Comm comm, @Nullable A all, int root) {
    CollectiveArguments given = CollectiveArguments.rooted(comm.state, comm.team(), root);
    SendBlocks blocks =
        given.isRoot()
            ? given.toSend(all == null ? null : Blocks.evenly(view.apply(all)))
            : SendBlocks.NONE;

    List<A> mine = new ArrayList<>(1);
    ReceiveBlocks room =
        (block, bytes) -> {
          mine.add(allocate.apply((int) (bytes / itemBytes)));
          return view.apply(mine.get(0)).region();
        };
    comm.launch(AlgorithmSelector.scatter(comm.team(), Kind.SCATTERV, 0, blocks, room, root));
    return mine.get(0);
  }

  A allgather(Comm comm, A mine) {
    Buf own = comm.rootless().present(view.apply(mine));
    int[] counts = countsOf(comm, own, comm.allgather(describe(own)));
    A all = allocate.apply(total(comm, counts));
    comm.allgatherv(own, Blocks.of(view.apply(all), counts));
    return all;
  }

  A gather(Comm comm, A mine, int root) {
    Buf own = comm.rootless().present(view.apply(mine));
    // All ranks get the counts, so that all refuse the call if the root does.
    int[] counts = countsOf(comm, own, comm.allgather(describe(own)));
    int total = total(comm, counts);
    A all = allocate.apply(comm.rank() == root ? total : 0);
    comm.gatherv(own, comm.rank() == root ? Blocks.of(view.apply(all), counts) : null, root);
    return all;
  }

  A alltoall(Comm comm, A[] blocks) {
    Buf[] out = new Buf[blocks.length];
    long[] sent = new long[blocks.length];
    for (int peer = 0; peer < out.length; peer++) {
      out[peer] = comm.rootless().present(view.apply(blocks[peer]));
      sent[peer] = describe(out[peer]);
    }
    Blocks toSend = Blocks.of(out);
    toSend.cutFor(comm.state, comm.size());
    long[] coming = new long[comm.size()];
    comm.alltoall(Buf.of(sent), Buf.of(coming));
    int[] counts = countsOf(comm, out[0], coming);
    A all = allocate.apply(total(comm, counts));
    comm.alltoallv(toSend, Blocks.of(view.apply(all), counts));
    return all;
  }

  /** A block's type in the high half, and its count in the low half. */
  private static long describe(Buf block) {
    return block.type().map.stamp << Integer.SIZE | block.count();
  }

  private static int[] countsOf(Comm comm, Buf own, long[] described) {
    int[] counts = new int[described.length];
    for (int rank = 0; rank < counts.length; rank++) {
      counts[rank] = (int) described[rank];
      long stamp = described[rank] >>> Integer.SIZE;
      if (stamp != own.type().map.stamp) {
        throw comm.state.error(
            ErrorKind.TYPE,
            "has an array of %s, but rank %s has one of %s."
                .formatted(
                    own.type(), rank, Objects.requireNonNull(TypeStamp.primitive(stamp)).type));
      }
    }
    return counts;
  }

  /** The length of an array for all these items. */
  static int total(Comm comm, int[] counts) {
    long total = 0;
    for (int count : counts) {
      total += count;
    }
    if (total > Primitive.LONGEST_ARRAY) {
      throw comm.state.error(
          ErrorKind.COUNT,
          "would return %s items, but an array holds at most %s. Use the form that takes Blocks."
              .formatted(total, Primitive.LONGEST_ARRAY));
    }
    return (int) total;
  }
}
