package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that return a new array, for arrays {@code A} of one primitive type. To gather,
 * the ranks exchange their counts first, so that the data goes straight to its place.
 */
record ArrayCollectives<A>(IntFunction<A> allocate, Function<A, Buf> view) {
  static final ArrayCollectives<int[]> INTS = new ArrayCollectives<>(int[]::new, Buf::of);
  static final ArrayCollectives<long[]> LONGS = new ArrayCollectives<>(long[]::new, Buf::of);
  static final ArrayCollectives<double[]> DOUBLES = new ArrayCollectives<>(double[]::new, Buf::of);

  A scatter(Comm comm, @Nullable A all, int root) {
    CollectiveArguments given = CollectiveArguments.rooted(comm.state, comm.team(), root);
    SendBlocks blocks =
        given.isRoot()
            ? given.toSend(all == null ? null : Blocks.evenly(view.apply(all)))
            : SendBlocks.NONE;
    long itemBytes = view.apply(allocate.apply(0)).type().size();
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
    int[] counts = comm.allgather((int) own.count());
    A all = allocate.apply(total(comm, counts));
    comm.allgatherv(own, Blocks.of(view.apply(all), counts));
    return all;
  }

  A gather(Comm comm, A mine, int root) {
    Buf own = comm.rootless().present(view.apply(mine));
    int[] counts = comm.gather((int) own.count(), root);
    A all = allocate.apply(total(comm, counts));
    comm.gatherv(own, Blocks.of(view.apply(all), counts), root);
    return all;
  }

  A alltoall(Comm comm, A[] blocks) {
    Buf[] out = new Buf[blocks.length];
    int[] sent = new int[blocks.length];
    for (int peer = 0; peer < out.length; peer++) {
      out[peer] = comm.rootless().present(view.apply(blocks[peer]));
      sent[peer] = (int) out[peer].count();
    }
    Blocks toSend = Blocks.of(out);
    toSend.cutFor(comm.state, comm.size());
    int[] counts = new int[comm.size()];
    comm.alltoall(Buf.of(sent), Buf.of(counts));
    A all = allocate.apply(total(comm, counts));
    comm.alltoallv(toSend, Blocks.of(view.apply(all), counts));
    return all;
  }

  /** The length of an array for all these items. */
  static int total(Comm comm, int[] counts) {
    long total = 0;
    for (int count : counts) {
      total += count;
    }
    if (total > ValueMessages.LONGEST_ARRAY) {
      throw comm.state.error(
          ErrorKind.COUNT,
          "would return %s items, but an array holds at most %s. Use the form that takes Blocks."
              .formatted(total, ValueMessages.LONGEST_ARRAY));
    }
    return (int) total;
  }
}
