package dev.huddlempi.simulator.schedule;

import dev.huddlempi.simulator.protocol.ControlFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes the decisions of one run as its {@link Order} says, whenever no rank can go on. */
final class Chooser {
  /** A poll that must fail waits this many phases for the other choices, which may help it. */
  private static final int POLL_DELAY_PHASES = 64;

  /** So many failed polls in a row of one rank show that they wait for a passed-over option. */
  private static final long POLLS_BEFORE_WAKING = 1024;

  private static final long MOST_FREE_POLLS = 1 << 16;

  /** Ranks that poll for this long, while nothing else happens, will probably never stop. */
  static final long VAIN_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Order order;
  private final RunModel model;
  private final List<Step> steps = new ArrayList<>();
  private int usefulSteps = Run.MOST_STEPS;

  /** How many polls each rank may fail without asking. It doubles while nothing else happens. */
  private final long[] freePolls;

  private long vainSince = System.nanoTime();
  private int vainSteps;

  /** A decision, and the rank that has to follow it. */
  record Turn(int rank, ControlFile.Decision decision) {}

  Chooser(Order order, RunModel model, int ranks) {
    this.order = order;
    this.model = model;
    freePolls = new long[ranks];
  }

  List<Step> steps() {
    return steps;
  }

  int usefulSteps() {
    return Math.min(usefulSteps, steps.size());
  }

  /** Something other than a failed poll has happened. */
  void noteProgress() {
    if (vainSteps > 0) {
      vainSteps = 0;
      Arrays.fill(freePolls, 0);
    }
  }

  /** A few polls with a long computation between them are not in vain. */
  boolean pollsInVain() {
    return vainSteps > 2 * freePolls.length + 4 && System.nanoTime() - vainSince > VAIN_NANOS;
  }

  /** Null if there is no choice to make. */
  @Nullable Turn next() {
    Collection<Choice> open = model.endPhase();
    while (true) {
      Choice choice = mostUrgent(open);
      if (choice == null || freePolls[choice.rank] >= POLLS_BEFORE_WAKING) {
        choice = wakeWaiting(open) ? mostUrgent(open) : choice;
      }
      if (choice == null) {
        return null;
      }
      List<Integer> options = choice.openOptions();
      int wanted = order.pickAt(steps.size());
      int pick = wanted < options.size() ? wanted : 0;
      choice.step = steps.size();
      Step step =
          new Step(
              choice.kind, choice.rank, choice.number, choice.site, choice.peer, options, pick);
      steps.add(step);
      if (pick != Order.WAIT) {
        model.decide(choice, options.get(pick));
        return new Turn(
            choice.rank,
            new ControlFile.Decision(choice.number, options.get(pick), freePollsAfter(step)));
      }
      choice.passedOver.addAll(options);
    }
  }

  private static @Nullable Choice mostUrgent(Collection<Choice> oldestFirst) {
    Choice best = null;
    for (Choice choice : oldestFirst) {
      if (!choice.openOptions().isEmpty() && (best == null || dueIn(choice) < dueIn(best))) {
        best = choice;
      }
    }
    return best;
  }

  private static int dueIn(Choice choice) {
    return choice.openedIn + (choice.mustFail() ? POLL_DELAY_PHASES : 0);
  }

  /**
   * Gives the choices that wait for a later option their earlier ones back, since none has come.
   * The run then ends in an order that another run has. Returns whether any choice was waiting.
   */
  private boolean wakeWaiting(Collection<Choice> open) {
    boolean any =
        open.stream()
            .anyMatch(choice -> !choice.options.isEmpty() && choice.openOptions().isEmpty());
    if (any) {
      open.forEach(choice -> choice.passedOver.clear());
      usefulSteps = Math.min(usefulSteps, steps.size());
    }
    return any;
  }

  private long freePollsAfter(Step step) {
    if (!step.isVain()) {
      noteProgress();
      return 0;
    }
    if (vainSteps++ == 0) {
      vainSince = System.nanoTime();
    }
    long polls = freePolls[step.rank()];
    freePolls[step.rank()] = Math.min(2 * polls + 1, MOST_FREE_POLLS);
    return polls;
  }
}
