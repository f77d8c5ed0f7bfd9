package dev.huddlempi.trace.tool;

import static dev.huddlempi.trace.tool.CallTable.NONE;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.Journal;
import dev.huddlempi.trace.format.RunTotals;
import dev.huddlempi.trace.tool.TracedCall.Operation;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Where a run's time went: by rank, line and region, who waited for whom, and the critical path.
 */
final class Profile {
  final CallTable calls = new CallTable();
  final Traffic traffic;
  final List<RankTotals> ranks;
  final Map<String, RegionTotals> regions = new LinkedHashMap<>();
  final Map<Delay, Tally> delays = new HashMap<>();
  final TracedRun run;

  private final Dependencies dependencies;
  private final Map<CallSite, LineTotals> lines = new HashMap<>();

  /** Identity is quicker to hash, but each rank has its own copy of a site. */
  private final IdentityHashMap<CallSite, LineTotals> linesByIdentity = new IdentityHashMap<>();

  /** One rank waits in a line until another rank reaches its own. */
  record Delay(int late, int waiting, LineTotals line) {}

  /**
   * A rank's time from the end of its first call, which is Init, to the end of its Finalize or of
   * the journal.
   */
  static final class RankTotals {
    long calls;
    long begin;
    long end;
    long inMpi;
    long waiting;
    long offProcessor;
    long critical;
    boolean finalized;

    long time() {
      return end - begin;
    }

    long computing() {
      return time() - inMpi;
    }
  }

  static final class RegionTotals {
    final Tally passes = new Tally();
    final long[] byRank;
    long inMpi;

    RegionTotals(int ranks) {
      byRank = new long[ranks];
    }
  }

  static Profile of(Journal journal) throws IOException, LaunchException {
    return of(journal, call -> {});
  }

  /** Reads the journal once, for the profile and for another listener. */
  static Profile of(Journal journal, CallAssembler.Listener other)
      throws IOException, LaunchException {
    return new Profile(journal, other);
  }

  private Profile(Journal journal, CallAssembler.Listener other)
      throws IOException, LaunchException {
    ranks = Stream.generate(RankTotals::new).limit(journal.ranks()).toList();
    traffic = new Traffic(journal.ranks());
    dependencies = new Dependencies(calls, traffic);
    run =
        CallAssembler.read(
            journal,
            new CallAssembler.Listener() {
              @Override
              public void on(TracedCall call) throws IOException {
                add(call);
                other.on(call);
              }

              @Override
              public void onRegion(TracedRegion region) {
                add(region);
                other.onRegion(region);
              }
            });
    dependencies.finish();
    for (RankTotals rank : ranks) {
      rank.end = rank.finalized || rank.calls == 0 ? rank.end : run.end();
    }
    for (int call = 0; call < calls.size(); call++) {
      if (calls.cause(call) != NONE && calls.previous(call) != NONE) {
        explainWaiting(call);
      }
    }
    for (PathWalk path = criticalPath(); path.next(); ) {
      long nanos = path.to - path.from;
      LineTotals line = calls.line(path.call);
      line.criticalTransfer += path.isTransfer ? nanos : 0;
      line.criticalComputing += path.isTransfer ? 0 : nanos;
      ranks.get(calls.rank(path.call)).critical += nanos;
    }
  }

  private void add(TracedRegion region) {
    RegionTotals totals =
        regions.computeIfAbsent(region.name(), name -> new RegionTotals(ranks.size()));
    totals.passes.add(region.end() - region.start());
    totals.byRank[region.thread().rank()] += region.end() - region.start();
    totals.inMpi += region.mpiNanos();
  }

  private void add(TracedCall call) throws IOException {
    LineTotals line =
        linesByIdentity.computeIfAbsent(
            call.site(),
            site -> lines.computeIfAbsent(site, absent -> calls.addLine(site, ranks.size())));
    int number = calls.add(call, line);
    int rank = call.thread().rank();
    boolean hasOwnSize = false;
    for (Operation op : call.operations()) {
      traffic.add(rank, op);
      line.isCollective |=
          op.kind() == EventKind.COLLECTIVE || op.kind() == EventKind.COLLECTIVE_DONE;
      // A collective counts with its buffer, or with its messages if the ranks' sizes may differ.
      hasOwnSize |= op.kind() == EventKind.COLLECTIVE && op.bytes() > 0;
      if (op.kind() != EventKind.POST && !(hasOwnSize && op.kind() == EventKind.COLLECTIVE_SEND)) {
        line.transfers.add(op.bytes());
      }
    }
    dependencies.add(number, call.operations());
    RankTotals totals = ranks.get(rank);
    totals.end = Math.max(totals.end, call.end());
    if (totals.calls++ == 0) {
      totals.begin = call.end();
      return;
    }
    totals.inMpi += call.exclusiveNanos();
    totals.finalized = line.isFinalize;
    totals.offProcessor += call.thread().number() == 0 ? call.offProcessorNanos() : 0;
    line.calls.add(call.end() - call.start());
    if (call.caller() != null) {
      line.callers
          .computeIfAbsent(call.caller(), site -> new Tally())
          .add(call.end() - call.start());
    }
    if (calls.previous(number) != NONE) {
      line.computingBefore[rank] += call.start() - calls.end(calls.previous(number));
    }
  }

  /** Charges a call's waiting to whatever the late rank was doing meanwhile. */
  private void explainWaiting(int call) {
    int cause = calls.cause(call);
    LineTotals line = calls.line(call);
    long waiting = calls.waiting(call);
    line.waiting += waiting;
    ranks.get(calls.rank(call)).waiting += waiting;
    delays
        .computeIfAbsent(new Delay(calls.rank(cause), calls.rank(call), line), key -> new Tally())
        .add(waiting);
    long since = calls.start(call);
    long until = since + waiting;
    int before = calls.previous(cause);
    if (before != NONE && calls.line(before).equals(line) && isLinkOfChain(call, before)) {
      long released = Math.min(until, Math.max(since, calls.end(before)));
      line.chainedWaiting += released - Math.min(released, Math.max(since, calls.start(before)));
      since = released;
    }
    if (line.isPoll) {
      // A walk from the cause for each poll of a loop would cross the same calls again and again.
      calls.line(cause).waitingCaused[calls.rank(cause)] += until - since;
      return;
    }
    for (PathWalk path = new PathWalk(calls, cause, false, since); path.next(); ) {
      LineTotals held = calls.line(path.call);
      if (path.isTransfer) {
        held.waitingCausedByTransfer += path.to - path.from;
      } else {
        held.waitingCaused[calls.rank(path.call)] += path.to - path.from;
      }
    }
  }

  /** Two ranks that wait for each other in turn are no chain, nor are those in a collective. */
  private boolean isLinkOfChain(int call, int before) {
    LineTotals line = calls.line(call);
    int earlier = calls.cause(before);
    return ranks.size() > 2
        && !line.isCollective
        && !line.isPoll
        && !calls.line(calls.cause(call)).equals(line)
        && (earlier == NONE || calls.rank(earlier) != calls.rank(call));
  }

  /** The walk from the last call of the rank that failed, or else of the last rank to finish. */
  PathWalk criticalPath() {
    TracedRun.Failure failure = run.failure();
    int last =
        Arrays.stream(calls.lastCalls())
            .filter(call -> failure == null || calls.rank(call) == failure.rank())
            .boxed()
            .max(
                Comparator.comparingLong(
                    call -> calls.line(call).isFinalize ? calls.start(call) : calls.end(call)))
            .orElse(NONE);
    return new PathWalk(calls, last, last != NONE && !calls.line(last).isFinalize, 0);
  }

  long sumOfRanks(ToLongFunction<RankTotals> part) {
    return ranks.stream().mapToLong(part).sum();
  }

  RunTotals totals() {
    Map<String, Long> perRank = new HashMap<>();
    long transfer = 0;
    for (LineTotals line : calls.lines()) {
      transfer += line.criticalTransfer;
      long nanos = line.isFinalize ? line.waiting : line.calls.sum;
      perRank.merge(line.site.toString(), nanos / ranks.size(), Long::sum);
    }
    return new RunTotals(
        sumOfRanks(rank -> rank.critical),
        sumOfRanks(RankTotals::computing) / ranks.size(),
        ranks.stream().mapToLong(RankTotals::computing).max().orElse(0),
        transfer,
        perRank);
  }
}
