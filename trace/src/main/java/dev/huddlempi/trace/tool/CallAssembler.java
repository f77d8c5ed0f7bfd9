package dev.huddlempi.trace.tool;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.JobEnd;
import dev.huddlempi.trace.format.Journal;
import dev.huddlempi.trace.tool.TracedCall.Operation;
import dev.huddlempi.trace.tool.TracedCall.RankThread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Assembles a journal's events into calls. It holds only the calls that have not yet returned. */
final class CallAssembler {
  interface Listener {
    void on(TracedCall call) throws IOException;
  }

  private final List<RankState> ranks;
  private final Listener listener;
  private long latest;

  private static final class RankState {
    final List<ThreadState> threads = new ArrayList<>();
    final List<CallSite> sites = new ArrayList<>();
    final Map<Long, String> communicators = new HashMap<>();
    final Map<Long, Integer> collectives = new HashMap<>();
    int openCalls;

    /** The rank's time in calls has been counted up to this time. */
    long countedUntil;
  }

  private static final class ThreadState {
    final RankThread thread;
    @Nullable CallSite site;
    long start;
    List<Operation> operations = new ArrayList<>();

    ThreadState(RankThread thread) {
      this.thread = thread;
    }
  }

  private CallAssembler(int size, Listener listener) {
    ranks = Stream.generate(RankState::new).limit(size).toList();
    this.listener = listener;
  }

  /** Passes each rank's calls to the listener in the order in which they ended. */
  static Optional<JobEnd> read(Journal journal, Listener listener)
      throws IOException, LaunchException {
    CallAssembler calls = new CallAssembler(journal.ranks(), listener);
    Optional<JobEnd> ending = JournalReader.read(journal, calls::on);
    long end = Math.max(calls.latest, ending.map(JobEnd::nanos).orElse(0L));
    for (RankState rank : calls.ranks) {
      for (ThreadState state : rank.threads) {
        calls.finish(state, end, false);
      }
    }
    return ending;
  }

  private void on(int number, EventKind kind, long[] numbers, String[] texts) throws IOException {
    RankState rank = ranks.get(number);
    switch (kind) {
      case THREAD ->
          rank.threads.add(new ThreadState(new RankThread(number, (int) numbers[0], texts[0])));
      case SITE -> rank.sites.add(CallSite.ofEvent(numbers, texts));
      case COMMUNICATOR -> rank.communicators.put(numbers[0], texts[0]);
      case ENTER -> {
        ThreadState state = rank.threads.get((int) numbers[0]);
        state.site = rank.sites.get((int) numbers[2]);
        state.start = numbers[1];
        state.operations = new ArrayList<>();
        latest = Math.max(latest, state.start);
        if (rank.openCalls++ == 0) {
          rank.countedUntil = Math.max(rank.countedUntil, state.start);
        }
      }
      case LEAVE -> finish(rank.threads.get((int) numbers[0]), numbers[1], true);
      case MATCH, CHOICE -> {}
      default -> {
        ThreadState state = rank.threads.get((int) numbers[0]);
        if (state.site != null) {
          state.operations.add(operation(rank, kind, numbers));
        }
      }
    }
  }

  /** docs/journal.md lists the numbers that each kind of event has. */
  private static Operation operation(RankState rank, EventKind kind, long[] numbers) {
    if (kind == EventKind.FILE) {
      return new Operation(kind, "", 0, 0, 0, numbers[1], 0);
    }
    long context = numbers[1];
    String name = rank.communicators.getOrDefault(context, "");
    int peer = (int) numbers[3];
    return switch (kind) {
      case SEND, RECEIVE ->
          new Operation(kind, name, context, peer, (int) numbers[4], numbers[5], (int) numbers[6]);
      case POST -> new Operation(kind, name, context, peer, (int) numbers[4], 0, 0);
      case COLLECTIVE -> {
        int sequence = rank.collectives.merge(context, 1, Integer::sum);
        yield new Operation(
            kind, name, numbers[2] > 1 ? context : 0, peer, 0, numbers[4], sequence);
      }
      default -> new Operation(kind, name, context, peer, 0, numbers[4], 0);
    };
  }

  private void finish(ThreadState state, long end, boolean returned) throws IOException {
    CallSite site = state.site;
    if (site != null) {
      state.site = null;
      latest = Math.max(latest, end);
      RankState rank = ranks.get(state.thread.rank());
      long exclusiveNanos = Math.max(0, end - rank.countedUntil);
      rank.countedUntil += exclusiveNanos;
      rank.openCalls--;
      listener.on(
          new TracedCall(
              state.thread, site, state.start, end, exclusiveNanos, returned, state.operations));
    }
  }
}
