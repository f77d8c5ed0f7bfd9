package dev.huddlempi.runtime.communicator;

import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Scheduler;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.Tracer;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the program's tests and probes, whose results a scheduler or a replay may decide, and
 * counts those that find nothing. On request it also records where the next few are made and what
 * they need, because a thread that polls is not blocked, and so does not show in an endpoint's
 * snapshot.
 */
public final class Polls {
  /** Enough for a loop that polls each of its peers in turn. */
  private static final int SAMPLES = 64;

  private static final int MOST_SITES = 8;

  private final Endpoint endpoint;
  private final Map<String, Set<WaitDependency>> needsBySite = new LinkedHashMap<>();
  private volatile int samplesWanted;

  /** Threads may lose each other's increments, which only makes the count a little low. */
  private int misses;

  Polls(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Counts a poll that found nothing, and returns whether the caller is to {@link #record} it. */
  private boolean countMiss() {
    misses++;
    return samplesWanted > 0;
  }

  /** Tests a condition for the program, and counts the test if it fails. */
  public boolean test(WaitCondition condition) {
    boolean fails =
        Scheduling.ON
            && Scheduling.scheduler().choose(List.of(condition), Scheduler.Pick.TEST_ALL)
                == Scheduler.NONE;
    return testAsDecided(fails ? WaitCondition.NEVER : condition);
  }

  /** The same, once a scheduler has had its say. */
  public boolean testAsDecided(WaitCondition condition) {
    boolean met = Tracing.ON ? testTraced(condition) : endpoint.test(condition);
    if (!met && countMiss()) {
      List<WaitDependency> needs = new ArrayList<>();
      endpoint.runLocked(() -> condition.explain(needs));
      record(needs);
    }
    return met;
  }

  /** A replay repeats the result that the test had in the recorded run. */
  private boolean testTraced(WaitCondition condition) {
    int recorded = Tracing.tracer().recordedChoice();
    boolean met = recorded > 0;
    if (met) {
      endpoint.await(condition);
    } else {
      met = endpoint.test(recorded == Tracer.NOT_RECORDED ? condition : WaitCondition.NEVER);
    }
    Tracing.tracer().chose(met ? 1 : 0);
    return met;
  }

  /** A {@link Channel#probe} for the program. */
  public @Nullable UnexpectedMessage probe(
      Channel channel, int from, int tag, boolean wait, boolean claim) {
    UnexpectedMessage found =
        channel.isTraced()
            ? probeTraced(channel, from, tag, wait, claim)
            : probeAsDecided(channel, from, tag, wait, claim);
    if (found == null && countMiss()) {
      record(List.of(new WaitDependency(AwaitedAction.SEND, channel, from, tag, "")));
    }
    return found;
  }

  private @Nullable UnexpectedMessage probeTraced(
      Channel channel, int from, int tag, boolean wait, boolean claim) {
    Tracer tracer = Tracing.tracer();
    int number = tracer.receiveStarted(channel, from, tag);
    int recorded = tracer.recordedSource();
    UnexpectedMessage found = null;
    if (recorded == Tracer.NO_MATCH && !wait) {
      endpoint.test(WaitCondition.NEVER);
    } else {
      found =
          probeAsDecided(
              channel, recorded < 0 ? from : recorded, tag, wait || recorded >= 0, claim);
    }
    tracer.matched(number, found == null ? Tracer.NO_MATCH : found.envelope().source());
    return found;
  }

  private static @Nullable UnexpectedMessage probeAsDecided(
      Channel channel, int from, int tag, boolean wait, boolean claim) {
    int source =
        channel.isScheduled()
            ? Scheduling.scheduler().probe(channel, from, tag, wait, claim)
            : Scheduler.UNDECIDED;
    return source == Scheduler.NONE
        ? null
        : channel.probe(source == Scheduler.UNDECIDED ? from : source, tag, wait, claim);
  }

  private synchronized void record(List<WaitDependency> needs) {
    samplesWanted = Math.max(0, samplesWanted - 1);
    String site = CallSite.here();
    if (needsBySite.size() < MOST_SITES) {
      needsBySite.putIfAbsent(site, new LinkedHashSet<>());
    }
    Set<WaitDependency> known = needsBySite.get(site);
    if (known != null) {
      known.addAll(needs.subList(0, Math.min(needs.size(), Math.max(0, SAMPLES - known.size()))));
    }
  }

  public int misses() {
    return misses;
  }

  public synchronized void startSampling() {
    samplesWanted = SAMPLES;
  }

  public synchronized void forget() {
    samplesWanted = 0;
    needsBySite.clear();
  }

  /** What the recorded polls needed, by their call and line. */
  public synchronized Map<String, List<WaitDependency>> recorded() {
    Map<String, List<WaitDependency>> copy = new LinkedHashMap<>();
    needsBySite.forEach((site, needs) -> copy.put(site, List.copyOf(needs)));
    return copy;
  }
}
