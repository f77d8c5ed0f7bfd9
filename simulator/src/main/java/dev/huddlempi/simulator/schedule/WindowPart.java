package dev.huddlempi.simulator.schedule;

import dev.huddlempi.simulator.protocol.ChoiceKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The locks and atomic accesses on one rank's part of a window. A request has one option, which is
 * to go now. That option's number is how many conflicting requests have gone before, so a request
 * that waits for a later option goes after one more of them.
 */
final class WindowPart {
  private final List<Choice> granted = new ArrayList<>();

  /** For each waiting request, how many conflicting ones have been granted. */
  private final Map<Choice, Integer> waiting = new LinkedHashMap<>();

  /** For each waiting request, the granted ones that it had been told to wait for. */
  private final Map<Choice, Set<Choice>> awaited = new HashMap<>();

  private int sharedHolders;
  private boolean heldExclusively;
  private BitSet pastOfUnlocks = Causality.NOTHING;
  private BitSet pastOfExclusiveUnlocks = Causality.NOTHING;

  private static boolean conflict(Choice one, Choice other) {
    return one.kind == other.kind
        && (one.tag == 0 || one.tag != other.tag)
        && one.low < other.high
        && other.low < one.high;
  }

  private static boolean isExclusive(Choice lock) {
    return lock.tag == 0;
  }

  void request(Choice request, int phase) {
    waiting.put(request, (int) granted.stream().filter(each -> conflict(each, request)).count());
    offer(phase);
  }

  private void offer(int phase) {
    waiting.forEach(
        (request, before) -> {
          boolean locked = heldExclusively || (isExclusive(request) && sharedHolders > 0);
          request.offer(
              request.kind == ChoiceKind.LOCK && locked ? List.of() : List.of(before), phase);
        });
  }

  /** What a request depends on if it goes now, besides its own past. */
  BitSet pastOfGrant(Choice request, Causality causality) {
    if (request.kind == ChoiceKind.LOCK) {
      return isExclusive(request) ? pastOfUnlocks : pastOfExclusiveUnlocks;
    }
    BitSet past = Causality.NOTHING;
    for (int i = granted.size() - 1; i >= 0; i--) {
      Choice earlier = granted.get(i);
      if (!past.get(earlier.decidedIn) && conflict(earlier, request)) {
        past = Causality.union(past, causality.ofPhase(earlier.decidedIn));
      }
    }
    return past;
  }

  void grant(Choice request, Causality causality) {
    waiting.remove(request);
    noteRaces(request, causality);
    granted.add(request);
    for (Map.Entry<Choice, Integer> waiter : waiting.entrySet()) {
      Choice other = waiter.getKey();
      if (conflict(request, other)) {
        if (other.passedOver.contains(waiter.getValue())) {
          awaited.computeIfAbsent(other, first -> new HashSet<>()).add(request);
        }
        waiter.setValue(waiter.getValue() + 1);
      }
    }
    if (request.kind == ChoiceKind.LOCK) {
      heldExclusively = isExclusive(request);
      sharedHolders += isExclusive(request) ? 0 : 1;
    }
    offer(causality.phase());
  }

  /**
   * Marks the earlier grants that this request could have come before. One that it was told to wait
   * for counts only if an independent grant, in between, could have ended that wait instead.
   */
  private void noteRaces(Choice request, Causality causality) {
    Set<Choice> waitedFor = awaited.getOrDefault(request, Set.of());
    List<BitSet> between = new ArrayList<>();
    for (int i = granted.size() - 1; i >= 0; i--) {
      Choice earlier = granted.get(i);
      if (conflict(earlier, request)) {
        if (!waitedFor.contains(earlier)
            || between.stream().anyMatch(past -> !past.get(earlier.decidedIn))) {
          earlier.noteLate(request.past);
        }
        between.add(causality.ofPhase(earlier.decidedIn));
      }
    }
    awaited.remove(request);
  }

  void unlock(boolean exclusive, BitSet past, int phase) {
    pastOfUnlocks = Causality.union(pastOfUnlocks, past);
    if (exclusive) {
      pastOfExclusiveUnlocks = Causality.union(pastOfExclusiveUnlocks, past);
      heldExclusively = false;
    } else {
      sharedHolders--;
    }
    offer(phase);
  }
}
