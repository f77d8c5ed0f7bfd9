package dev.huddlempi;

import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.LayoutCodec;
import dev.huddlempi.transport.memory.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Two-phase I/O: ranks whose pieces interleave pass them through aggregators, which reach the file
 * in blocks. In a round each aggregator serves one block. A round costs one allgather, and for each
 * block two collectives among the ranks with pieces in it: one for their layouts, one for the data.
 */
final class TwoPhaseIo {
  /** More would only queue for the file, which most systems lock for each write. */
  private static final int MAX_AGGREGATORS = 4;

  private static final long NOTHING_LEFT = Long.MAX_VALUE;

  private final Comm comm;
  private final Storage storage;
  private final int aggregators;
  private @Nullable FileBlock block;

  TwoPhaseIo(Comm comm, Storage storage) {
    this.comm = comm;
    this.storage = storage;
    aggregators = Math.min(comm.size(), MAX_AGGREGATORS);
  }

  /**
   * Collective: whether some rank has several pieces, and those of another may lie between them.
   * The rounds need every view to ascend.
   */
  boolean pays(Tiling tiling, long position, long bytes) {
    boolean ascends = tiling.ascending || bytes == 0;
    long low = bytes == 0 ? NOTHING_LEFT : tiling.offsetOf(position);
    long high = bytes == 0 ? NOTHING_LEFT : tiling.offsetOf(position + bytes - 1) + 1;
    long[][] spans = allgather(low, high, high - low - bytes, ascends ? 1 : 0);
    Arrays.sort(spans, Comparator.comparingLong(span -> span[0]));
    return Arrays.stream(spans).allMatch(span -> span[3] == 1)
        && Arrays.stream(spans).anyMatch(span -> span[2] > 0)
        && IntStream.range(1, spans.length).anyMatch(i -> spans[i][0] < spans[i - 1][1]);
  }

  private long[][] allgather(long... mine) {
    long[][] all = new long[comm.size()][mine.length];
    comm.allgather(Buf.of(mine), Buf.of(all));
    return all;
  }

  /** Collective. An aggregator that fails plays all rounds to the end, and throws only then. */
  void transfer(boolean writes, Tiling tiling, long position, Region data) {
    new Transfer(writes, tiling, position, data).run();
  }

  private FileBlock block() {
    if (block == null) {
      block = new FileBlock(storage);
    }
    return block;
  }

  private final class Transfer {
    private final boolean writes;
    private final Tiling tiling;
    private final long start;
    private final long end;
    private final Region data;
    private long position;
    private @Nullable MpiException failure;

    Transfer(boolean writes, Tiling tiling, long start, Region data) {
      this.writes = writes;
      this.tiling = tiling;
      this.start = start;
      this.data = data;
      end = start + data.bytes();
      position = start;
    }

    void run() {
      long next = comm.allreduce(nextOffset(), Op.MIN);
      while (next != NOTHING_LEFT) {
        next = round(next - next % Storage.BLOCK_BYTES);
      }
      if (failure != null) {
        throw failure;
      }
    }

    private long nextOffset() {
      return position == end ? NOTHING_LEFT : tiling.offsetOf(position);
    }

    /** Returns the lowest offset that any rank has left, so that empty stretches take no round. */
    private long round(long offset) {
      long[][] layouts = new long[aggregators][];
      Buf[] shares = new Buf[aggregators];
      // The words of this rank's layout in each block, and then its next offset.
      long[] summary = new long[aggregators + 1];
      for (int index = 0; index < aggregators; index++) {
        long blockEnd = offset + (index + 1L) * Storage.BLOCK_BYTES;
        long bytes = tiling.firstAtOrAfter(blockEnd, position, end) - position;
        layouts[index] =
            bytes == 0 ? new long[0] : LayoutCodec.encode(tiling.layout.range(position, bytes));
        shares[index] = Buf.ofBytes(data.slice(position - start, bytes));
        summary[index] = layouts[index].length;
        position += bytes;
      }
      summary[aggregators] = nextOffset();
      long[][] summaries = allgather(summary);

      // The file is reached outside the loops, so that the aggregators work at the same time.
      List<Exchange> exchanges = new ArrayList<>();
      for (int index = 0; index < aggregators; index++) {
        int[] words = column(summaries, index);
        int aggregator = index * comm.size() / aggregators;
        boolean serves = aggregator == comm.rank() && Arrays.stream(words).anyMatch(n -> n > 0);
        if (serves || words[comm.rank()] > 0) {
          long blockOffset = offset + (long) index * Storage.BLOCK_BYTES;
          exchanges.add(prepare(aggregator, blockOffset, words, layouts[index], shares[index]));
        }
      }
      boolean serves = exchanges.stream().anyMatch(exchange -> exchange.pieces != null);
      if (serves && !writes) {
        attempt(block()::read);
      }
      exchanges.forEach(this::move);
      if (serves && writes) {
        attempt(block()::write);
      }
      return Arrays.stream(summaries).mapToLong(row -> row[aggregators]).min().orElseThrow();
    }

    /** Tells an aggregator where in its block the pieces lie. */
    private Exchange prepare(int aggregator, long offset, int[] words, long[] layout, Buf share) {
      int[] ranks =
          IntStream.range(0, words.length)
              .filter(rank -> rank == aggregator || words[rank] > 0)
              .toArray();
      Collectives<Void> team = comm.among(ranks);
      int root = Arrays.binarySearch(ranks, aggregator);
      if (comm.rank() != aggregator) {
        team.gatherv(Buf.of(layout), (Blocks) null, root);
        return new Exchange(team, root, share, null);
      }
      List<long[]> layouts = Arrays.stream(ranks).mapToObj(rank -> new long[words[rank]]).toList();
      team.gatherv(
          Buf.of(layout), Blocks.of(layouts.stream().map(Buf::of).toArray(Buf[]::new)), root);
      List<Layout> pieces =
          layouts.stream()
              .map(given -> given.length == 0 ? Layout.run(0) : LayoutCodec.decode(given))
              .toList();
      return new Exchange(team, root, share, block().place(offset, pieces));
    }

    private void move(Exchange exchange) {
      if (writes) {
        exchange.team.gatherv(exchange.share, exchange.pieces, exchange.root);
      } else {
        exchange.team.scatterv(exchange.pieces, exchange.share, exchange.root);
      }
    }

    private void attempt(Runnable access) {
      try {
        if (failure == null) {
          access.run();
        }
      } catch (MpiException error) {
        failure = error;
      }
    }
  }

  private static int[] column(long[][] rows, int index) {
    return Arrays.stream(rows).mapToInt(row -> (int) row[index]).toArray();
  }

  /** This rank's part in one block. Only the aggregator has the pieces. */
  private record Exchange(Collectives<Void> team, int root, Buf share, @Nullable Blocks pieces) {}
}
