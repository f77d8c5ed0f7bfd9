package dev.huddlempi.launcher.deadlock;

import dev.huddlempi.launcher.Problem;
import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.launcher.protocol.DeadlockQuery;
import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.launcher.protocol.WaitReport.Dependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.RankState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What every rank of a launcher's jobs waits for at one moment, and the lines that say so. */
public final class JobSnapshot {
  private static final int DEPENDENCIES_SHOWN = 3;

  private final Map<Integer, RankSnapshot> byProcessId = new LinkedHashMap<>();

  /** Lines that say which of a report's rank numbers belong to spawned jobs. */
  private final List<String> legend = new ArrayList<>();

  /**
   * What the launcher knows of one rank at one moment.
   *
   * @param rank counts on through the spawned jobs, so that it is unique in a report
   * @param report null if the rank gave no answer
   */
  record RankSnapshot(int rank, RankState state, boolean alive, @Nullable WaitReport report) {
    List<WaitReport.Wait> waits() {
      return report == null ? List.of() : report.waits();
    }

    List<WaitReport.Dependency> dependencies() {
      return waits().stream().flatMap(wait -> wait.dependencies().stream()).toList();
    }

    List<WaitReport.UnexpectedMessage> unexpected() {
      return report == null ? List.of() : report.unexpected();
    }

    /** Whether the rank will send and receive no more. */
    boolean hasFinished() {
      return !alive
          || state == RankState.LEAVING
          || dependencies().stream().anyMatch(WaitReport.Dependency::isFinalize);
    }
  }

  /** Reads the reports that the ranks have written in answer to the query. */
  JobSnapshot(List<RunningJob> jobs, DeadlockQuery query) {
    for (RunningJob job : jobs) {
      int first = byProcessId.size();
      int size = job.ranks().size();
      if (job.number() > 0) {
        String spawned = RankList.range(0, size) + job.suffix();
        legend.add("Read " + RankList.range(first, size) + " as " + spawned + ".");
      }
      for (RunningRank rank : job.ranks()) {
        WaitReport report = readReport(job.segment(), rank.number(), query);
        byProcessId.put(
            job.segment().processId(rank.number()),
            new RankSnapshot(first + rank.number(), rank.state(), rank.isAlive(), report));
      }
    }
  }

  private static @Nullable WaitReport readReport(
      JobSegment segment, int rank, DeadlockQuery query) {
    try {
      return query.answerOf(segment, rank).isPresent()
          ? WaitReport.read(segment.directory(), rank)
          : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  Collection<RankSnapshot> ranks() {
    return byProcessId.values();
  }

  /** Null for {@link WaitReport#ANY}, and for a process of a job that is not in this snapshot. */
  @Nullable RankSnapshot rankOf(int processId) {
    return byProcessId.get(processId);
  }

  /** Such as "rank 2", numbered as in MPI_COMM_WORLD. */
  String nameOf(int processId) {
    RankSnapshot rank = rankOf(processId);
    return rank == null ? "a process of another job" : "rank " + rank.rank();
  }

  /** The heading, the state of every rank, and then the notes. */
  public Problem describe(String heading, List<String> notes) {
    return describe(heading, ranks(), notes);
  }

  /** Lists only the ranks that wait in a call before Finalize. It is empty if there are none. */
  public Optional<Problem> describeWaiting(String heading) {
    List<RankSnapshot> waiting =
        ranks().stream().filter(rank -> !rank.waits().isEmpty() && !rank.hasFinished()).toList();
    return waiting.isEmpty()
        ? Optional.empty()
        : Optional.of(describe(heading, waiting, List.of()));
  }

  /** Ranks in the same state share a line. */
  private Problem describe(String heading, Collection<RankSnapshot> shown, List<String> notes) {
    List<Problem.Part> parts = new ArrayList<>();
    Map<String, List<Integer>> ranksByState = new LinkedHashMap<>();
    for (RankSnapshot rank : shown) {
      for (String state : states(rank)) {
        if (rank.alive()) {
          parts.add(new Problem.Part(rank.rank(), state));
        }
        ranksByState.computeIfAbsent(state, text -> new ArrayList<>()).add(rank.rank());
      }
    }
    StringJoiner lines = new StringJoiner(System.lineSeparator()).add(heading);
    ranksByState.forEach(
        (state, ranks) -> lines.add("  " + RankList.describe(ranks) + ": " + state));
    notes.forEach(lines::add);
    legend.forEach(lines::add);
    return new Problem(lines.toString(), parts);
  }

  private List<String> states(RankSnapshot rank) {
    if (!rank.alive()) {
      return List.of(
          switch (rank.state()) {
            case STARTING -> "ended without calling Init";
            case FINALIZED -> "ended";
            case RUNNING, LEAVING -> "ended without calling Finalize";
          });
    }
    WaitReport report = rank.report();
    if (report == null) {
      boolean starting = rank.state() == RankState.STARTING;
      return List.of(starting ? "not yet at Init" : "no answer; stopped, or out of memory");
    }
    if (report.waits().isEmpty()) {
      return List.of(report.mainThread());
    }
    return report.waits().stream().map(this::describeWait).toList();
  }

  private String describeWait(WaitReport.Wait wait) {
    // Peers that all have to make the same call share one phrase.
    record Call(long context, int tag, String text) {}
    Map<Call, List<Integer>> peersByCall = new LinkedHashMap<>();
    Set<String> phrases = new LinkedHashSet<>();
    for (Dependency awaited : wait.dependencies()) {
      if (awaited.action() == AwaitedAction.JOIN || awaited.action() == AwaitedAction.ACT) {
        String text =
            (awaited.action() == AwaitedAction.JOIN ? " in " : " to ")
                + awaited.collective()
                + (awaited.isFinalize() ? "" : " on " + awaited.communicator());
        Call call = new Call(awaited.context(), awaited.tag(), text);
        peersByCall.computeIfAbsent(call, key -> new ArrayList<>()).add(awaited.peer());
      } else {
        phrases.add(describePeer(awaited));
      }
    }
    peersByCall.forEach((call, peers) -> phrases.add(RankList.describe(peers) + call.text()));
    String shown = String.join("; ", phrases.stream().limit(DEPENDENCIES_SHOWN).toList());
    return wait.callSite()
        + (wait.polls() ? " polls" : " waits")
        + (shown.isEmpty() ? "" : " for " + shown)
        + (phrases.size() > DEPENDENCIES_SHOWN ? "; and more" : "");
  }

  private String describePeer(Dependency awaited) {
    String peer = awaited.peer() == WaitReport.ANY ? "any rank" : "rank " + awaited.peer();
    String inWorld = nameOf(awaited.processId());
    if (awaited.peer() != WaitReport.ANY && !peer.equals(inWorld)) {
      peer += " (" + inWorld + (rankOf(awaited.processId()) == null ? ")" : " of the job)");
    }
    String envelope = " with " + describeTag(awaited.tag()) + " on " + awaited.communicator();
    return switch (awaited.action()) {
      case UNLOCK -> "another rank to unlock " + peer + " of " + awaited.communicator();
      case SEND -> "a message from " + peer + envelope;
      default -> peer + " to receive a message" + envelope;
    };
  }

  static String describeTag(int tag) {
    return tag == WaitReport.ANY ? "any tag" : "tag " + tag;
  }
}
