package dev.huddlempi.launcher.deadlock;

import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.launcher.protocol.WaitReport.Dependency;
import dev.huddlempi.launcher.protocol.WaitReport.Wait;
import dev.huddlempi.transport.segment.AwaitedAction;
import dev.huddlempi.transport.segment.RankState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says where every rank is. Ranks in the same state share a line. */
public final class JobSnapshot {
  private static final int WANTS_SHOWN = 3;

  private final List<RankSnapshot> standings;
  private final Map<Integer, RankSnapshot> byProcess = new HashMap<>();

  public JobSnapshot(List<RankSnapshot> standings) {
    this.standings = standings;
    standings.forEach(standing -> byProcess.put(standing.processId(), standing));
  }

  List<RankSnapshot> standings() {
    return standings;
  }

  /** Null for any rank, and for a process of another job. */
  @Nullable RankSnapshot of(int processId) {
    return byProcess.get(processId);
  }

  /** Such as "rank 2", numbered as in the job. */
  String name(int processId) {
    RankSnapshot standing = of(processId);
    return standing == null ? "a process of another job" : "rank " + standing.rank();
  }

  public List<String> lines() {
    return linesOf(standings);
  }

  /** Only the ranks that wait in a call before Finalize. */
  public List<String> linesOfWaiters() {
    return linesOf(
        standings.stream()
            .filter(standing -> !standing.waits().isEmpty() && !standing.hasFinished())
            .toList());
  }

  private List<String> linesOf(List<RankSnapshot> shown) {
    Map<String, List<Integer>> ranksByState = new LinkedHashMap<>();
    for (RankSnapshot standing : shown) {
      for (String state : states(standing)) {
        ranksByState.computeIfAbsent(state, text -> new ArrayList<>()).add(standing.rank());
      }
    }
    List<String> lines = new ArrayList<>();
    ranksByState.forEach(
        (state, ranks) -> lines.add("  " + RankList.describe(ranks) + ": " + state));
    return lines;
  }

  private List<String> states(RankSnapshot standing) {
    if (!standing.alive()) {
      return List.of(
          switch (standing.state()) {
            case STARTING -> "ended without calling Init";
            case FINALIZED -> "ended";
            case RUNNING, LEAVING -> "ended without calling Finalize";
          });
    }
    WaitReport whereabouts = standing.whereabouts();
    if (whereabouts == null) {
      return List.of(
          standing.state() == RankState.STARTING
              ? "not yet at Init"
              : "no answer; stopped, or out of memory");
    }
    if (whereabouts.waits().isEmpty()) {
      return List.of(whereabouts.mainThread());
    }
    return whereabouts.waits().stream().map(this::describe).distinct().toList();
  }

  private String describe(Wait wait) {
    Map<Dependency, List<Integer>> absentees = new LinkedHashMap<>();
    List<String> phrases = new ArrayList<>();
    for (Dependency want : wait.dependencies()) {
      if (want.action() == AwaitedAction.JOIN || want.action() == AwaitedAction.ACT) {
        Dependency call =
            new Dependency(
                want.action(),
                want.context(),
                want.communicator(),
                0,
                0,
                want.tag(),
                want.collective());
        absentees.computeIfAbsent(call, same -> new ArrayList<>()).add(want.peer());
      } else {
        phrases.add(describeMessage(want));
      }
    }
    absentees.forEach(
        (call, peers) ->
            phrases.add(
                RankList.describe(peers.stream().distinct().sorted().toList())
                    + (call.action() == AwaitedAction.JOIN ? " in " : " to ")
                    + call.collective()
                    + (call.isFinalize() ? "" : " on " + call.communicator())));
    List<String> distinct = phrases.stream().distinct().toList();
    String shown = String.join("; ", distinct.subList(0, Math.min(WANTS_SHOWN, distinct.size())));
    return wait.callSite()
        + (wait.polls() ? " polls" : " waits")
        + (shown.isEmpty() ? "" : " for " + shown)
        + (distinct.size() > WANTS_SHOWN ? "; and more" : "");
  }

  private String describeMessage(Dependency want) {
    String peer = want.peer() == WaitReport.ANY ? "any rank" : "rank " + want.peer();
    if (want.peer() != WaitReport.ANY && !peer.equals(name(want.processId()))) {
      peer += " (" + name(want.processId()) + (of(want.processId()) == null ? ")" : " of the job)");
    }
    if (want.action() == AwaitedAction.UNLOCK) {
      return "another rank to unlock " + peer + " of " + want.communicator();
    }
    return (want.action() == AwaitedAction.SEND
            ? "a message from " + peer
            : peer + " to receive a message")
        + " with "
        + tag(want.tag())
        + " on "
        + want.communicator();
  }

  static String tag(int tag) {
    return tag == WaitReport.ANY ? "any tag" : "tag " + tag;
  }
}
