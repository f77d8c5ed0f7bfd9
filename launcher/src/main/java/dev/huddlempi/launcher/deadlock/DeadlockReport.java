package dev.huddlempi.launcher.deadlock;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.launcher.Problem;
import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.deadlock.JobSnapshot.RankSnapshot;
import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.launcher.protocol.WaitReport.Dependency;
import dev.huddlempi.launcher.protocol.WaitReport.UnexpectedMessage;
import dev.huddlempi.transport.segment.AwaitedAction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Explains a job that cannot go on: where each rank is, why, and what nearly matched. */
public record DeadlockReport(JobSnapshot snapshot) {
  private static final int HINTS_SHOWN = 6;

  /** Of a longer cycle, only the first and last ranks are shown. */
  private static final int CYCLE_SHOWN = 6;

  /** The result of a job that is certainly deadlocked. */
  public JobResult asFailure() {
    Problem waits = snapshot.describe("huddle: deadlock: no rank can go on.", hints(true));
    return new JobResult(
        ExitStatus.FAILURE, Outcome.DEADLOCK, waits.text(), List.of(waits), cycle());
  }

  /** The warning for a job that might still go on. */
  String asWarning() {
    String heading = "huddle: warning: the job may hang: every rank waits, and no message moves.";
    return snapshot.describe(heading, hints(false)).text()
        + System.lineSeparator()
        + "The job runs on, since a rank may still go on by itself.";
  }

  private List<String> hints(boolean certain) {
    List<String> hints = new ArrayList<>(collectiveMismatches());
    if (hints.isEmpty()) {
      waitForFinishedRank(certain).or(this::describeCycle).ifPresent(hints::add);
    }
    hints.addAll(nearMisses());
    return hints;
  }

  /** Collectives with the same sequence number on one communicator, but different arguments. */
  private List<String> collectiveMismatches() {
    record Collective(long context, int sequence) {}
    Map<Collective, Map<String, List<Integer>>> callers = new LinkedHashMap<>();
    for (RankSnapshot rank : snapshot.ranks()) {
      for (Dependency awaited : rank.dependencies()) {
        if (awaited.action() == AwaitedAction.JOIN) {
          callers
              .computeIfAbsent(
                  new Collective(awaited.context(), awaited.tag()), key -> new LinkedHashMap<>())
              .computeIfAbsent(awaited.collective(), call -> new ArrayList<>())
              .add(rank.rank());
        }
      }
    }
    // A rank that has already left a collective is known by the message that it sent in it.
    for (RankSnapshot rank : snapshot.ranks()) {
      for (UnexpectedMessage message : rank.unexpected()) {
        var byCall = callers.get(new Collective(message.context(), message.tag()));
        RankSnapshot sender = snapshot.rankOf(message.processId());
        if (byCall != null && sender != null && !message.collective().isEmpty()) {
          byCall
              .computeIfAbsent(message.collective(), call -> new ArrayList<>())
              .add(sender.rank());
        }
      }
    }
    return callers.values().stream()
        .filter(byCall -> byCall.size() > 1)
        .limit(HINTS_SHOWN)
        .map(
            byCall -> "The ranks disagree on a collective: " + RankList.describeCalls(byCall) + ".")
        .toList();
  }

  /** The first wait for a rank that has finished, or for a process of another job. */
  private Optional<String> waitForFinishedRank(boolean certain) {
    for (RankSnapshot rank : snapshot.ranks()) {
      String waits = "Rank " + rank.rank() + " waits for ";
      for (Dependency awaited : rank.dependencies()) {
        RankSnapshot peer = snapshot.rankOf(awaited.processId());
        if (peer == null && awaited.processId() != WaitReport.ANY) {
          return Optional.of(
              waits + "a process of another job" + (certain ? ", which has ended." : "."));
        }
        if (!awaited.isFinalize()
            && awaited.action() != AwaitedAction.UNLOCK
            && peer != null
            && peer.hasFinished()
            && peer.rank() != rank.rank()) {
          return Optional.of(waits + "rank " + peer.rank() + ", which has already finished.");
        }
      }
    }
    return Optional.empty();
  }

  /** A cycle of unfinished ranks in the wait-for graph, found by depth-first search, or none. */
  private List<Integer> cycle() {
    Set<Integer> visited = new HashSet<>();
    for (RankSnapshot rank : snapshot.ranks()) {
      List<Integer> cycle = findCycle(rank, new ArrayList<>(), visited);
      if (!cycle.isEmpty()) {
        return cycle;
      }
    }
    return List.of();
  }

  private List<Integer> findCycle(RankSnapshot rank, List<Integer> path, Set<Integer> visited) {
    if (path.contains(rank.rank())) {
      return path.subList(path.indexOf(rank.rank()), path.size());
    }
    if (!rank.hasFinished() && visited.add(rank.rank())) {
      path.add(rank.rank());
      for (Dependency awaited : rank.dependencies()) {
        RankSnapshot peer = snapshot.rankOf(awaited.processId());
        // The peer of an UNLOCK owns the window, and need not be the rank that holds the lock.
        if (peer != null && awaited.action() != AwaitedAction.UNLOCK) {
          List<Integer> cycle = findCycle(peer, path, visited);
          if (!cycle.isEmpty()) {
            return cycle;
          }
        }
      }
      path.remove(path.size() - 1);
    }
    return List.of();
  }

  private Optional<String> describeCycle() {
    List<Integer> cycle = cycle();
    if (cycle.size() <= 1) {
      return cycle.stream().findFirst().map(rank -> "Rank " + rank + " waits for itself.");
    }
    List<String> names = new ArrayList<>(cycle.stream().map(rank -> "rank " + rank).toList());
    if (names.size() > CYCLE_SHOWN) {
      names.subList(CYCLE_SHOWN / 2, names.size() - 1).clear();
      names.add(CYCLE_SHOWN / 2, "...");
    }
    names.add(names.get(0));
    return Optional.of("The cycle: " + String.join(" -> ", names) + ", each waiting for the next.");
  }

  /** Messages that differ from a waiting receive in one of source, tag and communicator. */
  private List<String> nearMisses() {
    Set<String> misses = new LinkedHashSet<>();
    for (RankSnapshot rank : snapshot.ranks()) {
      for (Dependency awaited : rank.dependencies()) {
        if (awaited.action() == AwaitedAction.SEND) {
          rank.unexpected().stream()
              .flatMap(message -> nearMiss(rank.rank(), awaited, message).stream())
              .findFirst()
              .ifPresent(miss -> misses.add("Near miss: " + miss + "."));
        }
      }
    }
    return misses.stream().limit(HINTS_SHOWN).toList();
  }

  private Optional<String> nearMiss(int rank, Dependency receive, UnexpectedMessage message) {
    boolean source =
        receive.processId() == WaitReport.ANY || receive.processId() == message.processId();
    boolean tag = receive.tag() == WaitReport.ANY || receive.tag() == message.tag();
    boolean context = receive.context() == message.context();
    String sender = snapshot.nameOf(message.processId());
    if (!message.collective().isEmpty()) {
      String called = sender + " has called " + message.collective();
      String cure = ". Rank " + rank + " must call that too; a receive cannot take its data";
      return source ? Optional.of(called + cure) : Optional.empty();
    }
    String holds =
        "rank " + rank + " holds a message from " + sender + " with tag " + message.tag();
    if (context && source) {
      return Optional.of(holds + "; it waits for " + JobSnapshot.describeTag(receive.tag()));
    }
    if (context && tag) {
      return Optional.of(holds + "; it waits for " + snapshot.nameOf(receive.processId()));
    }
    return source && tag ? Optional.of(holds + ", but on another communicator") : Optional.empty();
  }
}
