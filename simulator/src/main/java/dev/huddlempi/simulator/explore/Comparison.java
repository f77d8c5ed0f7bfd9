package dev.huddlempi.simulator.explore;

import dev.huddlempi.simulator.schedule.Order;
import dev.huddlempi.simulator.schedule.Run;
import dev.huddlempi.simulator.schedule.Step;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares the runs that have passed: which are the same order, and what they send and print. */
final class Comparison {
  private final Map<Long, Seen> byOrder = new HashMap<>();
  private @Nullable Run first;
  private List<String> differentOrders = List.of();
  private boolean sameOrderDiffers;

  /** {@code sends} is null if a rank has polled in vain, since it may send once for each poll. */
  private record Seen(@Nullable List<Long> sends, int outputHash) {}

  int orders() {
    return byOrder.size();
  }

  /** Returns a rank that has sent other messages than in an earlier run of the same order. */
  OptionalInt add(Run run) {
    boolean polled = run.steps().stream().anyMatch(Step::isVain);
    Seen now = new Seen(polled ? null : run.sends(), run.outputs().hashCode());
    Seen before = byOrder.putIfAbsent(outcomeOf(run), now);
    if (first == null) {
      first = run;
    } else if (differentOrders.isEmpty()
        && before == null
        && !first.outputs().equals(run.outputs())) {
      differentOrders = describeDifference(first, run);
    }
    if (before == null || polled || before.sends == null) {
      return OptionalInt.empty();
    }
    sameOrderDiffers |= before.outputHash != now.outputHash;
    List<Long> earlier = before.sends;
    return IntStream.range(0, earlier.size())
        .filter(rank -> !earlier.get(rank).equals(run.sends().get(rank)))
        .findFirst();
  }

  /** A hash of each rank's sequence of decisions, which is the same with and without buffering. */
  private static long outcomeOf(Run run) {
    return run.steps().stream()
        .filter(step -> step.pick() != Order.WAIT && !step.isVain())
        .sorted(Comparator.comparingInt(Step::rank).thenComparingLong(Step::number))
        .mapToLong(step -> (long) step.rank() << Integer.SIZE ^ step.options().get(step.pick()))
        .reduce(1, (hash, word) -> Long.rotateLeft((hash + word) * 0x9e37_79b9_7f4a_7c15L, 29) + 1);
  }

  private static List<String> describeDifference(Run one, Run other) {
    int rank = 0;
    while (one.outputs().get(rank).equals(other.outputs().get(rank))) {
      rank++;
    }
    List<String> ones = one.outputs().get(rank).start().lines().toList();
    List<String> others = other.outputs().get(rank).start().lines().toList();
    int line = 0;
    while (line < Math.min(ones.size(), others.size()) && ones.get(line).equals(others.get(line))) {
      line++;
    }
    return List.of(
        "huddle: the program has printed different results for different orders. Line %d of rank %d is"
            .formatted(line + 1, rank),
        "  in order " + one.order() + ": " + (line < ones.size() ? ones.get(line) : "(none)"),
        "  in order "
            + other.order()
            + ": "
            + (line < others.size() ? others.get(line) : "(none)"));
  }

  List<String> outputNote() {
    return sameOrderDiffers
        ? List.of(
            "huddle: the program has printed different text in two runs of one order, so it reads a clock,"
                + " random numbers or the like. Only the values that it has seen were tried.")
        : differentOrders;
  }
}
