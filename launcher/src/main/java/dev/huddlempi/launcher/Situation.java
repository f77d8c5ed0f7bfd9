package dev.huddlempi.launcher;

import dev.huddlempi.transport.segment.RankState;
import dev.huddlempi.transport.segment.Whereabouts;
import dev.huddlempi.transport.segment.Whereabouts.Verb;
import dev.huddlempi.transport.segment.Whereabouts.Wait;
import dev.huddlempi.transport.segment.Whereabouts.Want;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says where every rank is. Ranks in the same state share a line. */
final class Situation {
  private static final int WANTS_SHOWN = 3;

  private final List<Standing> standings;
  private final Map<Integer, Standing> byProcess = new HashMap<>();

  Situation(List<Standing> standings) {
    this.standings = standings;
    standings.forEach(standing -> byProcess.put(standing.process(), standing));
  }

  List<Standing> standings() {
    return standings;
  }

  /** Null for any rank, and for a process of another job. */
  @Nullable Standing of(int process) {
    return byProcess.get(process);
  }

  /** Such as "rank 2", numbered as in the job. */
  String name(int process) {
    Standing standing = of(process);
    return standing == null ? "a process of another job" : "rank " + standing.rank();
  }

  List<String> lines() {
    return linesOf(standings);
  }

  /** Only the ranks that wait in a call before Finalize. */
  List<String> linesOfWaiters() {
    return linesOf(
        standings.stream()
            .filter(standing -> !standing.waits().isEmpty() && !standing.hasFinished())
            .toList());
  }

  private List<String> linesOf(List<Standing> shown) {
    Map<String, List<Integer>> ranksByState = new LinkedHashMap<>();
    for (Standing standing : shown) {
      for (String state : states(standing)) {
        ranksByState.computeIfAbsent(state, text -> new ArrayList<>()).add(standing.rank());
      }
    }
    List<String> lines = new ArrayList<>();
    ranksByState.forEach(
        (state, ranks) -> lines.add("  " + RankList.describe(ranks) + ": " + state));
    return lines;
  }

  private List<String> states(Standing standing) {
    if (!standing.alive()) {
      return List.of(
          switch (standing.state()) {
            case STARTING -> "ended without calling Init";
            case FINALIZED -> "ended";
            case RUNNING, LEAVING -> "ended without calling Finalize";
          });
    }
    Whereabouts whereabouts = standing.whereabouts();
    if (whereabouts == null) {
      return List.of(
          standing.state() == RankState.STARTING
              ? "not yet at Init"
              : "no answer; stopped, or out of memory");
    }
    if (whereabouts.waits().isEmpty()) {
      return List.of(whereabouts.elsewhere());
    }
    return whereabouts.waits().stream().map(this::describe).distinct().toList();
  }

  private String describe(Wait wait) {
    Map<Want, List<Integer>> absentees = new LinkedHashMap<>();
    List<String> phrases = new ArrayList<>();
    for (Want want : wait.wants()) {
      if (want.verb() == Verb.JOIN || want.verb() == Verb.ACT) {
        Want call =
            new Want(
                want.verb(),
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
                    + (call.verb() == Verb.JOIN ? " in " : " to ")
                    + call.collective()
                    + (call.isFinalize() ? "" : " on " + call.communicator())));
    List<String> distinct = phrases.stream().distinct().toList();
    String shown = String.join("; ", distinct.subList(0, Math.min(WANTS_SHOWN, distinct.size())));
    return wait.site()
        + (wait.polls() ? " polls" : " waits")
        + (shown.isEmpty() ? "" : " for " + shown)
        + (distinct.size() > WANTS_SHOWN ? "; and more" : "");
  }

  private String describeMessage(Want want) {
    String peer = want.peer() == Whereabouts.ANY ? "any rank" : "rank " + want.peer();
    if (want.peer() != Whereabouts.ANY && !peer.equals(name(want.process()))) {
      peer += " (" + name(want.process()) + (of(want.process()) == null ? ")" : " of the job)");
    }
    if (want.verb() == Verb.UNLOCK) {
      return "another rank to unlock " + peer + " of " + want.communicator();
    }
    return (want.verb() == Verb.SEND ? "a message from " + peer : peer + " to receive a message")
        + " with "
        + tag(want.tag())
        + " on "
        + want.communicator();
  }

  static String tag(int tag) {
    return tag == Whereabouts.ANY ? "any tag" : "tag " + tag;
  }
}
