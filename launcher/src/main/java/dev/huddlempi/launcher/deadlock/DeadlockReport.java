package dev.huddlempi.launcher.deadlock;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.platform.ExitStatus;
import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.launcher.protocol.WaitReport.Dependency;
import dev.huddlempi.launcher.protocol.WaitReport.UnexpectedMessage;
import dev.huddlempi.transport.segment.AwaitedAction;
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
public final class DeadlockReport {
  private static final int HINTS_SHOWN = 6;

  /** A longer cycle is shown by its ends. */
  private static final int CYCLE_SHOWN = 6;

  private final JobSnapshot situation;
  private final boolean certain;

  private DeadlockReport(JobSnapshot situation, boolean certain) {
    this.certain = certain;
    this.situation = situation;
  }

  public static JobResult of(List<RankSnapshot> standings, String legend) {
    DeadlockReport report = new DeadlockReport(new JobSnapshot(standings), true);
    return new JobResult(
        ExitStatus.FAILURE,
        report.text("huddle: deadlock: no rank can go on.") + legend,
        true,
        report.cycle());
  }

  /** The same account of a job that might still go on. */
  static String warning(List<RankSnapshot> standings, String legend) {
    return new DeadlockReport(new JobSnapshot(standings), false)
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
    for (RankSnapshot standing : situation.standings()) {
      for (Dependency want : standing.dependencies()) {
        if (want.action() == AwaitedAction.JOIN) {
          note(
              calls.computeIfAbsent(
                  new Place(want.context(), want.tag()), place -> new LinkedHashMap<>()),
              want.collective(),
              standing);
        }
      }
    }
    for (RankSnapshot standing : situation.standings()) {
      for (UnexpectedMessage held : standing.held()) {
        Map<String, Set<Integer>> rivals = calls.get(new Place(held.context(), held.tag()));
        RankSnapshot sender = situation.of(held.processId());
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

  private static void note(Map<String, Set<Integer>> callers, String call, RankSnapshot caller) {
    callers.computeIfAbsent(call, text -> new TreeSet<>()).add(caller.rank());
  }

  /** A rank that is waited for and has finished, or else a cycle. */
  private List<String> cause() {
    for (RankSnapshot standing : situation.standings()) {
      for (Dependency want : standing.dependencies()) {
        RankSnapshot peer = situation.of(want.processId());
        if (peer == null && want.processId() != WaitReport.ANY) {
          return List.of(
              "Rank "
                  + standing.rank()
                  + " waits for a process of another job"
                  + (certain ? ", which has ended." : "."));
        }
        if (!want.isFinalize()
            && want.action() != AwaitedAction.UNLOCK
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
    for (RankSnapshot standing : situation.standings()) {
      List<Integer> cycle = findCycle(standing, new ArrayList<>(), cleared);
      if (!cycle.isEmpty()) {
        return cycle;
      }
    }
    return List.of();
  }

  private List<Integer> findCycle(RankSnapshot standing, List<Integer> path, Set<Integer> cleared) {
    if (path.contains(standing.rank())) {
      return path.subList(path.indexOf(standing.rank()), path.size());
    }
    if (!standing.hasFinished() && cleared.add(standing.rank())) {
      path.add(standing.rank());
      for (Dependency want : standing.dependencies()) {
        RankSnapshot peer = situation.of(want.processId());
        List<Integer> cycle =
            peer == null || want.action() == AwaitedAction.UNLOCK
                ? List.of()
                : findCycle(peer, path, cleared);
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
                standing.dependencies().stream()
                    .filter(want -> want.action() == AwaitedAction.SEND)
                    .flatMap(
                        want ->
                            standing.held().stream()
                                .flatMap(held -> nearMiss(standing, want, held).stream())
                                .limit(1)))
        .distinct()
        .limit(HINTS_SHOWN)
        .toList();
  }

  private Optional<String> nearMiss(
      RankSnapshot standing, Dependency want, UnexpectedMessage held) {
    boolean source = want.processId() == WaitReport.ANY || want.processId() == held.processId();
    boolean tag = want.tag() == WaitReport.ANY || want.tag() == held.tag();
    boolean context = want.context() == held.context();
    String holds =
        "Near miss: rank "
            + standing.rank()
            + " holds a message from "
            + situation.name(held.processId())
            + " with tag "
            + held.tag();
    if (!held.collective().isEmpty()) {
      return source
          ? Optional.of(
              "Near miss: "
                  + situation.name(held.processId())
                  + " has called "
                  + held.collective()
                  + ". Rank "
                  + standing.rank()
                  + " must call that too; a receive cannot take its data.")
          : Optional.empty();
    }
    if (context && source) {
      return Optional.of(holds + "; it waits for " + JobSnapshot.tag(want.tag()) + ".");
    }
    if (context && tag) {
      return Optional.of(holds + "; it waits for " + situation.name(want.processId()) + ".");
    }
    return source && tag ? Optional.of(holds + ", but on another communicator.") : Optional.empty();
  }
}
