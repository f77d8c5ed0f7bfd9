package dev.huddlempi.runtime.communicator;

import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Counts the tests and probes that have found nothing. On request it also records where the next
 * few are made and what they need, because a thread that polls is not blocked, and so does not show
 * in an endpoint's snapshot.
 */
public final class EmptyPolls {
  /** Enough for a loop that polls each of its peers in turn. */
  private static final int SAMPLES = 64;

  private static final int MOST_SITES = 8;

  private final Endpoint endpoint;
  private final Map<String, Set<WaitDependency>> needsBySite = new LinkedHashMap<>();
  private volatile int samplesWanted;

  /** Threads may lose each other's increments, which only makes the count a little low. */
  private int misses;

  EmptyPolls(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Counts a poll that found nothing, and returns whether the caller is to {@link #record} it. */
  public boolean countMiss() {
    misses++;
    return samplesWanted > 0;
  }

  /** Tests a condition for the program, and counts the test if it fails. */
  public boolean test(WaitCondition condition) {
    return testAsDecided(Scheduling.ON ? Scheduling.decideTest(condition) : condition);
  }

  /** The same, once a scheduler has had its say. */
  public boolean testAsDecided(WaitCondition condition) {
    boolean met = endpoint.testForProgram(condition);
    if (!met && countMiss()) {
      List<WaitDependency> needs = new ArrayList<>();
      endpoint.runLocked(() -> condition.explain(needs));
      record(needs);
    }
    return met;
  }

  public synchronized void record(List<WaitDependency> needs) {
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
