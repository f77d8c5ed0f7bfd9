package dev.huddlempi.simulator.explore;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.simulator.schedule.Order;
import dev.huddlempi.simulator.schedule.Run;
import dev.huddlempi.simulator.schedule.Step;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a program in one order after another, until one fails, none is left or the budget ends. */
public final class Explorer {
  /** The program under search. */
  public interface Subject {
    /** Runs it once, and gives up once {@code late} is true. */
    Result run(Order order, BooleanSupplier late) throws InterruptedException, LaunchException;
  }

  /** A run that is {@link Run.Ending#LATE} has failed only if it has passed a limit of its own. */
  public record Result(Run run, boolean failed) {}

  private final Subject subject;
  private final Budget budget;
  private final Consumer<String> progress;
  private final List<SearchTree> trees = List.of(new SearchTree(false), new SearchTree(true));
  private final Comparison comparison = new Comparison();
  private final long deadline;
  private @Nullable Run first;
  private int runs;
  private boolean tooLong;

  /** {@code progress} is told after each run how far the search has come. */
  public Explorer(Subject subject, Budget budget, Consumer<String> progress) {
    this.subject = subject;
    this.budget = budget;
    this.progress = progress;
    deadline = System.nanoTime() + budget.time().toNanos();
  }

  public Verdict search() throws InterruptedException, LaunchException {
    while (true) {
      SearchTree preferred = trees.get(runs % 2);
      Verdict verdict = tryNext(preferred.isExhausted() ? trees.get((runs + 1) % 2) : preferred);
      if (verdict != null) {
        return verdict;
      }
      progress.accept(
          "huddle: " + comparison.orders() + " orders have passed, in " + runs + " runs");
    }
  }

  private boolean isLate() {
    return System.nanoTime() - deadline > 0;
  }

  /** Returns null if the search goes on. */
  private @Nullable Verdict tryNext(SearchTree tree) throws InterruptedException, LaunchException {
    SearchTree.Branch branch = tree.take();
    long start = System.nanoTime();
    Result result = subject.run(tree.orderOf(branch), this::isLate);
    Run run = result.run;
    runs++;
    if (run.ending() == Run.Ending.REFUSED) {
      return verdict(Verdict.Kind.UNREPEATABLE, run, run.refusal());
    }
    if (result.failed) {
      return verdict(Verdict.Kind.FAILED, run, "");
    }
    String timeIsUp = "the budget of " + budget.time().toSeconds() + " s has run out";
    if (run.ending() == Run.Ending.LATE) {
      runs--;
      // A run that has taken most of the budget, unlike all before it, may never end.
      return first == null || System.nanoTime() - start > budget.time().toNanos() / 2
          ? new Verdict(
              Verdict.Kind.FAILED, runs + 1, comparison.orders(), run, timeIsUp, List.of())
          : verdict(Verdict.Kind.INCOMPLETE, first, timeIsUp);
    }
    String change = findChange(branch, run);
    if (change != null) {
      return verdict(Verdict.Kind.UNREPEATABLE, run, change);
    }
    first = first == null ? run : first;
    tooLong |= run.steps().size() > Run.MOST_STEPS;
    tree.grow(branch, run);
    if (trees.stream().allMatch(SearchTree::isExhausted)) {
      return tooLong
          ? verdict(
              Verdict.Kind.INCOMPLETE,
              first,
              "only the first " + Run.MOST_STEPS + " choices of a run are varied")
          : verdict(Verdict.Kind.COMPLETE, first, "");
    }
    if (runs >= budget.runs()) {
      return verdict(Verdict.Kind.INCOMPLETE, first, "the budget of " + runs + " runs has run out");
    }
    return isLate() ? verdict(Verdict.Kind.INCOMPLETE, first, timeIsUp) : null;
  }

  /** How a run that has passed has departed from earlier ones; null if it has not. */
  private @Nullable String findChange(SearchTree.Branch branch, Run run) {
    Step missed = SearchTree.firstUnrepeated(branch, run);
    if (missed != null) {
      return "has not come to the same choice again, of "
          + missed.site()
          + " in rank "
          + missed.rank();
    }
    OptionalInt sender = comparison.add(run);
    return sender.isPresent()
        ? "has sent other messages from rank " + sender.getAsInt() + " in two runs of one order"
        : null;
  }

  private Verdict verdict(Verdict.Kind kind, Run run, String reason) {
    boolean passed = kind == Verdict.Kind.COMPLETE || kind == Verdict.Kind.INCOMPLETE;
    return new Verdict(
        kind, runs, comparison.orders(), run, reason, passed ? comparison.outputNote() : List.of());
  }
}
