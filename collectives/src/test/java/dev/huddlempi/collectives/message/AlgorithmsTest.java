package dev.huddlempi.collectives.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the algorithms on more ranks than a test can start, with every send waiting for its receive.
 */
class AlgorithmsTest {
  private static final int MOST_RANKS = 70;

  /** Not commutative or associative, and simple to fold in a loop. */
  private static final Reduction MIXING =
      new Reduction() {
        @Override
        public int splitUnitBytes() {
          return Long.BYTES;
        }

        @Override
        public int code() {
          return USER_CODE;
        }

        @Override
        public Fold newFold(long bytes) {
          return new MixingFold();
        }
      };

  private static final class MixingFold extends Fold {
    private final long[] result = new long[1];

    @Override
    public long capacity() {
      return Long.BYTES;
    }

    @Override
    public void begin(Region operand, long position, long bytes) {
      Region.copy(operand, position, Regions.of(result), 0, bytes);
    }

    @Override
    public void add(Region operand, long position, long bytes) {
      long left = result[0];
      begin(operand, position, bytes);
      result[0] = mix(left, result[0]);
    }

    @Override
    public void store(Region target, long position, long bytes) {
      Region.copy(Regions.of(result), 0, target, position, bytes);
    }
  }

  private static long mix(long left, long right) {
    return 31 * left - right;
  }

  private static long foldUpTo(int last) {
    return LongStream.rangeClosed(1, last + 1).reduce(AlgorithmsTest::mix).orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1000})
  void aBroadcastReachesEveryRankFromEveryRoot(int longs) {
    for (int size = 1; size <= MOST_RANKS; size++) {
      for (int root : new int[] {0, size / 3, size - 1}) {
        long[][] data = new long[size][longs];
        data[root][longs - 1] = 7;
        Simulation.run(
            size, steps -> KnomialBroadcast.run(steps, Regions.of(data[steps.self()]), root));
        assertThat(Stream.of(data).map(row -> row[longs - 1])).containsOnly(7L);
      }
    }
  }

  @Test
  void nobodyLeavesABarrierBeforeAllHaveCome() {
    for (int size = 2; size <= MOST_RANKS; size++) {
      int absent = size / 2;
      Simulation simulation =
          new Simulation(
              size,
              steps -> {
                if (steps.self() != absent) {
                  DisseminationBarrier.run(steps);
                }
              });
      assertThat(simulation.play()).containsExactly(absent);
      Simulation.run(size, DisseminationBarrier::run);
    }
  }

  @Test
  void foldsAndScansInPlaceKeepRankOrder() {
    for (int size = 1; size <= MOST_RANKS; size += 3) {
      long[][] values = new long[size][];
      Arrays.setAll(values, rank -> new long[] {rank + 1, rank + 1, rank + 1});
      Simulation.run(
          size,
          steps -> {
            Region[] own = Slices.equal(Regions.of(values[steps.self()]), 3);
            LinearExchange.sendToOthers(steps, peer -> own[0]);
            LinearReduce.atRoot(steps, own[0], own[0], MIXING);
            ChainScan.run(steps, own[1], own[1], MIXING, true);
            ChainScan.run(steps, own[2], own[2], MIXING, false);
          });
      for (int rank = 0; rank < size; rank++) {
        assertThat(values[rank])
            .containsExactly(foldUpTo(size - 1), foldUpTo(rank), foldUpTo(Math.max(0, rank - 1)));
      }
    }
  }

  @Test
  void treesOfShortOperandsKeepRankOrder() {
    for (int size = 1; size <= MOST_RANKS; size += 3) {
      int root = size / 3;
      long[][] values = new long[size][];
      long[][] gathered = new long[size][size];
      Arrays.setAll(values, rank -> new long[] {rank + 1, rank + 1, rank + 1});
      Simulation.run(
          size,
          steps -> {
            Region[] own = Slices.equal(Regions.of(values[steps.self()]), 3);
            BinomialGather.allgather(steps, own[0], Regions.of(gathered[steps.self()]));
            GatherReduce.reduce(steps, own[0], own[0], MIXING, root);
            GatherReduce.scan(steps, own[1], own[1], MIXING, true);
            GatherReduce.scan(steps, own[2], own[2], MIXING, false);
          });
      for (int rank = 0; rank < size; rank++) {
        assertThat(gathered[rank]).containsExactly(LongStream.rangeClosed(1, size).toArray());
        assertThat(values[rank])
            .containsExactly(
                rank == root ? foldUpTo(size - 1) : rank + 1,
                foldUpTo(rank),
                foldUpTo(Math.max(0, rank - 1)));
      }
    }
  }

  @Test
  void aScatterAllgatherBroadcastReachesEveryRank() {
    long[] sent = LongStream.rangeClosed(1, 101).map(Long::reverse).toArray();
    for (int size = 1; size <= MOST_RANKS; size += 3) {
      int root = size / 3;
      long[][] data = new long[size][sent.length];
      data[root] = sent.clone();
      Simulation.run(
          size,
          steps -> ScatterAllgatherBroadcast.run(steps, Regions.of(data[steps.self()]), root));
      assertThat(Stream.of(data)).containsOnly(sent);
    }
  }
}
