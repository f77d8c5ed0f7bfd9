package dev.huddlempi.runtime.io;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.Contexts;
import dev.huddlempi.runtime.communicator.InternalCollectives;
import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.LayoutCodec;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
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
  /** More aggregators would only wait for the file, which most systems lock for each write. */
  private static final int MAX_AGGREGATORS = 4;

  private static final long NOTHING_LEFT = Long.MAX_VALUE;

  private final CommunicatorState comm;
  private final LocalFile file;
  private final int aggregators;
  private @Nullable FileBlock block;

  TwoPhaseIo(CommunicatorState comm, LocalFile file) {
    this.comm = comm;
    this.file = file;
    aggregators = Math.min(comm.size(), MAX_AGGREGATORS);
  }

  /**
   * Collective: whether some rank has several pieces, and those of another may lie between them.
   * The rounds need every view to ascend.
   */
  boolean isWorthwhile(FileView view, long position, long bytes) {
    boolean ascends = view.ascending || bytes == 0;
    long low = bytes == 0 ? NOTHING_LEFT : view.offsetOf(position);
    long high = bytes == 0 ? NOTHING_LEFT : view.offsetOf(position + bytes - 1) + 1;
    long[][] spans =
        InternalCollectives.allgather(comm, low, high, high - low - bytes, ascends ? 1 : 0);
    Arrays.sort(spans, Comparator.comparingLong(span -> span[0]));
    return Arrays.stream(spans).allMatch(span -> span[3] == 1)
        && Arrays.stream(spans).anyMatch(span -> span[2] > 0)
        && IntStream.range(1, spans.length).anyMatch(i -> spans[i][0] < spans[i - 1][1]);
  }

  /** Collective. An aggregator that fails takes part in all rounds, and throws only then. */
  void transfer(boolean writes, FileView view, long position, Region data) {
    new Transfer(writes, view, position, data).run();
  }

  private FileBlock block() {
    if (block == null) {
      block = new FileBlock(file);
    }
    return block;
  }

  private final class Transfer {
    private final boolean writes;
    private final FileView view;
    private final long start;
    private final long end;
    private final Region data;
    private long position;
    private @Nullable RuntimeException failure;

    Transfer(boolean writes, FileView view, long start, Region data) {
      this.writes = writes;
      this.view = view;
      this.start = start;
      this.data = data;
      end = start + data.bytes();
      position = start;
    }

    void run() {
      long next = lowest(InternalCollectives.allgather(comm, nextOffset()), 0);
      while (next != NOTHING_LEFT) {
        next = round(next - next % LocalFile.BLOCK_BYTES);
      }
      if (failure != null) {
        throw failure;
      }
    }

    private long nextOffset() {
      return position == end ? NOTHING_LEFT : view.offsetOf(position);
    }

    /** Returns the lowest offset that any rank has left, so that empty stretches take no round. */
    private long round(long offset) {
      long[][] layouts = new long[aggregators][];
      Region[] shares = new Region[aggregators];
      // The words of this rank's layout in each block, and then its next offset.
      long[] summary = new long[aggregators + 1];
      for (int index = 0; index < aggregators; index++) {
        long blockEnd = offset + (index + 1L) * LocalFile.BLOCK_BYTES;
        long bytes = view.firstAtOrAfter(blockEnd, position, end) - position;
        layouts[index] =
            bytes == 0 ? new long[0] : LayoutCodec.encode(view.layout.range(position, bytes));
        shares[index] = data.slice(position - start, bytes);
        summary[index] = layouts[index].length;
        position += bytes;
      }
      summary[aggregators] = nextOffset();
      long[][] summaries = InternalCollectives.allgather(comm, summary);

      // The file is read or written outside the loops, so that the aggregators do so at the same
      // time.
      List<Exchange> exchanges = new ArrayList<>();
      for (int index = 0; index < aggregators; index++) {
        int[] words = column(summaries, index);
        int aggregator = index * comm.size() / aggregators;
        boolean serves = aggregator == comm.rank() && Arrays.stream(words).anyMatch(n -> n > 0);
        if (serves || words[comm.rank()] > 0) {
          long blockOffset = offset + (long) index * LocalFile.BLOCK_BYTES;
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
      return lowest(summaries, aggregators);
    }

    /** Tells an aggregator where in its block the pieces lie. */
    private Exchange prepare(
        int aggregator, long offset, int[] words, long[] layout, Region share) {
      int[] ranks =
          IntStream.range(0, words.length)
              .filter(rank -> rank == aggregator || words[rank] > 0)
              .toArray();
      Team team =
          comm.subteam(
              Arrays.stream(ranks).map(rank -> comm.members[rank]).toArray(),
              Contexts.Purpose.AMONG,
              0);
      int root = Arrays.binarySearch(ranks, aggregator);
      if (comm.rank() != aggregator) {
        gather(team, Regions.of(layout), null, root);
        return new Exchange(team, root, share, null);
      }
      List<long[]> layouts = Arrays.stream(ranks).mapToObj(rank -> new long[words[rank]]).toList();
      gather(
          team, Regions.of(layout), layouts.stream().map(Regions::of).toArray(Region[]::new), root);
      List<Layout> pieces =
          layouts.stream()
              .map(given -> given.length == 0 ? Layout.run(0) : LayoutCodec.decode(given))
              .toList();
      return new Exchange(team, root, share, block().place(offset, pieces));
    }

    private void move(Exchange exchange) {
      if (writes) {
        gather(exchange.team, exchange.share, exchange.pieces, exchange.root);
      } else {
        SendBlocks pieces =
            exchange.pieces == null ? SendBlocks.NONE : SendBlocks.of(exchange.pieces);
        ReceiveBlocks room = ReceiveBlocks.ofOne(exchange.share);
        comm.run(
            exchange.team,
            AlgorithmSelector.scatter(exchange.team, Kind.SCATTERV, 0, pieces, room, exchange.root),
            BlockCheck.NONE);
      }
    }

    private void gather(Team team, Region own, Region @Nullable [] rooms, int root) {
      ReceiveBlocks all = rooms == null ? null : ReceiveBlocks.of(rooms);
      comm.run(
          team, AlgorithmSelector.gather(team, Kind.GATHERV, 0, own, all, root), BlockCheck.NONE);
    }

    private void attempt(Runnable access) {
      try {
        if (failure == null) {
          access.run();
        }
      } catch (RuntimeException error) {
        failure = error;
      }
    }
  }

  private static long lowest(long[][] rows, int index) {
    return Arrays.stream(rows).mapToLong(row -> row[index]).min().orElseThrow();
  }

  private static int[] column(long[][] rows, int index) {
    return Arrays.stream(rows).mapToInt(row -> (int) row[index]).toArray();
  }

  /** This rank's part in one block. Only the aggregator has the pieces. */
  @SuppressWarnings("ArrayRecordComponent") // Exchanges are never compared.
  private record Exchange(Team team, int root, Region share, Region @Nullable [] pieces) {}
}
