package dev.huddlempi.simulator.schedule;

import dev.huddlempi.launcher.RankList;
import dev.huddlempi.simulator.protocol.ChoiceKind;
import java.util.List;

/**
 * One turn of the coordinator: a choice, the options that it had, and which it took.
 *
 * @param number the choice's number within its rank
 * @param site the call and its line, such as "recv at Farm.java:21"
 * @param target the rank whose window is locked or accessed
 * @param pick an index into the options, or {@link Order#WAIT}
 */
public record Step(
    ChoiceKind kind,
    int rank,
    long number,
    String site,
    int target,
    List<Integer> options,
    int pick) {

  /** Whether this is a repeated poll that could only fail. Such steps do not tell orders apart. */
  public boolean isVain() {
    return kind.isRepeated() && options.equals(List.of(ChoiceKind.NONE));
  }

  /** Whether a program that repeats itself could have made both steps at one point of a run. */
  public boolean isSameChoice(Step other) {
    return rank == other.rank
        && number == other.number
        && kind == other.kind
        && site.equals(other.site)
        && options.equals(other.options);
  }

  /** Such as "rank 0: recv at Farm.java:21 matches rank 3, of ranks 1-4". */
  public String describe() {
    return "rank " + rank + ": " + site + " " + (pick == Order.WAIT ? waiting() : outcome());
  }

  private String waiting() {
    if (kind.isOfWindow()) {
      return "lets another rank go first at rank " + target;
    }
    return "waits for a later " + (kind.isOfMessage() ? "sender" : "request");
  }

  private String outcome() {
    int option = options.get(pick);
    List<Integer> successes = options.stream().filter(each -> each != ChoiceKind.NONE).toList();
    if (kind.isOfWindow()) {
      return (kind == ChoiceKind.LOCK ? "gets the lock of rank " : "is next at rank ") + target;
    }
    if (option == ChoiceKind.NONE) {
      return kind == ChoiceKind.ONE_MORE ? "completes no more requests" : "finds nothing yet";
    }
    if (kind.isOfMessage()) {
      String others = successes.size() > 1 ? ", of " + RankList.describe(successes) : "";
      return "matches rank " + option + others;
    }
    return kind == ChoiceKind.WAIT || successes.size() > 1 || option > 0
        ? "completes request " + option
        : "succeeds";
  }
}
