package dev.huddlempi.launcher;

import dev.huddlempi.transport.segment.Whereabouts;
import dev.huddlempi.transport.segment.Whereabouts.Held;
import dev.huddlempi.transport.segment.Whereabouts.Verb;
import dev.huddlempi.transport.segment.Whereabouts.Want;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Explains a job that cannot go on: where each rank is, why, and what nearly matched. */
final class DeadlockReport {
  private static final int HINTS_SHOWN = 6;

  /** A longer cycle is shown by its ends. */
  private static final int CYCLE_SHOWN = 6;

  private final Situation situation;
  private final boolean certain;

  private DeadlockReport(Situation situation, boolean certain) {
    this.certain = certain;
    this.situation = situation;
  }

  static Verdict of(List<Standing> standings, String legend) {
    DeadlockReport report = new DeadlockReport(new Situation(standings), true);
    return new Verdict(
        ExitStatus.FAILURE,
        report.text("huddle: deadlock: no rank can go on.") + legend,
        true,
        report.cycle());
  }

  /** The same account of a job that might still go on. */
  static String warning(List<Standing> standings, String legend) {
    return new DeadlockReport(new Situation(standings), false)
            .text("huddle: warning: the job may hang: every rank waits, and no message moves.")
        + legend
        + System.lineSeparator()
        + "The job runs on, since a rank may still go on by itself.";
  }

  private String text(String heading) {
    List<String> lines = new ArrayList<>();
    lines.add(heading);
    lines.addAll(situation.lines());
    List<String> disagreements = disagreements();
    lines.addAll(disagreements.isEmpty() ? cause() : disagreements);
    lines.addAll(nearMisses());
    return String.join(System.lineSeparator(), lines);
  }

  /** Collectives with the same place in a communicator's order, but other arguments. */
  private List<String> disagreements() {
    record Place(long context, int sequence) {}
    Map<Place, Map<String, Set<Integer>>> calls = new LinkedHashMap<>();
    for (Standing standing : situation.standings()) {
      for (Want want : standing.wants()) {
        if (want.verb() == Verb.JOIN) {
          note(
              calls.computeIfAbsent(
                  new Place(want.context(), want.tag()), place -> new LinkedHashMap<>()),
              want.collective(),
              standing);
        }
      }
    }
    for (Standing standing : situation.standings()) {
      for (Held held : standing.held()) {
        Map<String, Set<Integer>> rivals = calls.get(new Place(held.context(), held.tag()));
        Standing sender = situation.of(held.process());
        if (rivals != null && sender != null && !held.collective().isEmpty()) {
          note(rivals, held.collective(), sender);
        }
      }
    }
    return calls.values().stream()
        .filter(rivals -> rivals.size() > 1)
        .limit(HINTS_SHOWN)
        .map(
            rivals ->
                rivals.entrySet().stream()
                    .map(
                        call ->
                            RankList.describe(List.copyOf(call.getValue()))
                                + " called "
                                + call.getKey())
                    .collect(
                        Collectors.joining(", but ", "The ranks disagree on a collective: ", ".")))
        .toList();
  }

  private static void note(Map<String, Set<Integer>> callers, String call, Standing caller) {
    callers.computeIfAbsent(call, text -> new TreeSet<>()).add(caller.rank());
  }

  /** A rank that is waited for and has finished, or else a cycle. */
  private List<String> cause() {
    for (Standing standing : situation.standings()) {
      for (Want want : standing.wants()) {
        Standing peer = situation.of(want.process());
        if (peer == null && want.process() != Whereabouts.ANY) {
          return List.of(
              "Rank "
                  + standing.rank()
                  + " waits for a process of another job"
                  + (certain ? ", which has ended." : "."));
        }
        if (!want.isFinalize()
            && want.verb() != Verb.UNLOCK
            && peer != null
            && peer.hasFinished()
            && !peer.equals(standing)) {
          return List.of(
              "Rank "
                  + standing.rank()
                  + " waits for rank "
                  + peer.rank()
                  + ", which has already finished.");
        }
      }
    }
    List<Integer> cycle = cycle();
    return cycle.isEmpty() ? List.of() : List.of(describeCycle(cycle));
  }

  private List<Integer> cycle() {
    Set<Integer> cleared = new HashSet<>();
    for (Standing standing : situation.standings()) {
      List<Integer> cycle = findCycle(standing, new ArrayList<>(), cleared);
      if (!cycle.isEmpty()) {
        return cycle;
      }
    }
    return List.of();
  }

  private List<Integer> findCycle(Standing standing, List<Integer> path, Set<Integer> cleared) {
    if (path.contains(standing.rank())) {
      return path.subList(path.indexOf(standing.rank()), path.size());
    }
    if (!standing.hasFinished() && cleared.add(standing.rank())) {
      path.add(standing.rank());
      for (Want want : standing.wants()) {
        Standing peer = situation.of(want.process());
        List<Integer> cycle =
            peer == null || want.verb() == Verb.UNLOCK ? List.of() : findCycle(peer, path, cleared);
        if (!cycle.isEmpty()) {
          return cycle;
        }
      }
      path.remove(path.size() - 1);
    }
    return List.of();
  }

  private static String describeCycle(List<Integer> cycle) {
    if (cycle.size() == 1) {
      return "Rank " + cycle.get(0) + " waits for itself.";
    }
    List<String> names = new ArrayList<>(cycle.stream().map(rank -> "rank " + rank).toList());
    if (names.size() > CYCLE_SHOWN) {
      names.subList(CYCLE_SHOWN / 2, names.size() - 1).clear();
      names.add(CYCLE_SHOWN / 2, "...");
    }
    return "The cycle: "
        + String.join(" -> ", names)
        + " -> "
        + names.get(0)
        + ", each waiting for the next.";
  }

  /** Messages that differ from a waiting receive in one of source, tag and communicator. */
  private List<String> nearMisses() {
    return situation.standings().stream()
        .flatMap(
            standing ->
                standing.wants().stream()
                    .filter(want -> want.verb() == Verb.SEND)
                    .flatMap(
                        want ->
                            standing.held().stream()
                                .flatMap(held -> nearMiss(standing, want, held).stream())
                                .limit(1)))
        .distinct()
        .limit(HINTS_SHOWN)
        .toList();
  }

  private Optional<String> nearMiss(Standing standing, Want want, Held held) {
    boolean source = want.process() == Whereabouts.ANY || want.process() == held.process();
    boolean tag = want.tag() == Whereabouts.ANY || want.tag() == held.tag();
    boolean context = want.context() == held.context();
    String holds =
        "Near miss: rank "
            + standing.rank()
            + " holds a message from "
            + situation.name(held.process())
            + " with tag "
            + held.tag();
    if (!held.collective().isEmpty()) {
      return source
          ? Optional.of(
              "Near miss: "
                  + situation.name(held.process())
                  + " has called "
                  + held.collective()
                  + ". Rank "
                  + standing.rank()
                  + " must call that too; a receive cannot take its data.")
          : Optional.empty();
    }
    if (context && source) {
      return Optional.of(holds + "; it waits for " + Situation.tag(want.tag()) + ".");
    }
    if (context && tag) {
      return Optional.of(holds + "; it waits for " + situation.name(want.process()) + ".");
    }
    return source && tag ? Optional.of(holds + ", but on another communicator.") : Optional.empty();
  }
}
