package dev.huddlempi.trace.tool;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.JobEnd;
import dev.huddlempi.trace.format.Journal;
import dev.huddlempi.trace.tool.TracedCall.Completion;
import dev.huddlempi.trace.tool.TracedCall.Operation;
import dev.huddlempi.trace.tool.TracedCall.RankThread;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Assembles a journal's events into calls. It holds only the calls that have not yet returned. */
final class CallAssembler {
  interface Listener {
    void on(TracedCall call) throws IOException;

    default void onRegion(TracedRegion region) {}
  }

  /** The calls, of any API, that return only when their own send has completed. */
  private static final Pattern BLOCKING_SEND = Pattern.compile("(?i)[sr]?send(recv.*)?");

  private final List<RankState> ranks;
  private final Listener listener;
  private long latest;
  private boolean isVirtual;
  private boolean hasProcessorTime;
  private TracedRun.@Nullable Failure failure;

  private static final class RankState {
    final List<ThreadState> threads = new ArrayList<>();
    final List<CallSite> sites = new ArrayList<>();
    final Map<Long, String> communicators = new HashMap<>();
    final Map<Long, Integer> collectives = new HashMap<>();
    final Map<Long, Operation> nonblocking = new HashMap<>();
    int openCalls;

    /** The rank's time in calls has been counted up to this time. */
    long countedUntil;
  }

  private record OpenRegion(String name, long start, long mpiNanosBefore) {}

  private static final class ThreadState {
    final RankThread thread;
    final Deque<OpenRegion> regions = new ArrayDeque<>();
    @Nullable CallSite site;
    @Nullable CallSite caller;
    long start;
    long offProcessorNanos;
    long mpiNanos;
    List<Operation> operations = new ArrayList<>();

    ThreadState(RankThread thread) {
      this.thread = thread;
    }

    /** Applies an event that adds a detail to the operation before it. */
    Operation amend(UnaryOperator<Operation> change) {
      int last = operations.size() - 1;
      operations.set(last, change.apply(operations.get(last)));
      return operations.get(last);
    }
  }

  private CallAssembler(int size, Listener listener) {
    ranks = Stream.generate(RankState::new).limit(size).toList();
    this.listener = listener;
  }

  /** Passes each rank's calls to the listener in the order in which they ended. */
  static TracedRun read(Journal journal, Listener listener) throws IOException, LaunchException {
    CallAssembler calls = new CallAssembler(journal.ranks(), listener);
    JobEnd ending = JournalReader.read(journal, calls::on).orElse(null);
    // The launcher's clock is real, and it learns of a failure only after the rank's JVM has ended.
    boolean endsWithEvents = ending == null || calls.isVirtual || calls.failure != null;
    long end = Math.max(calls.latest, ending == null || endsWithEvents ? 0 : ending.nanos());
    for (RankState rank : calls.ranks) {
      for (ThreadState state : rank.threads) {
        calls.finish(state, end, false);
        while (!state.regions.isEmpty()) {
          calls.endRegion(state, end);
        }
      }
    }
    return new TracedRun(ending, calls.failure, end, calls.isVirtual, calls.hasProcessorTime);
  }

  private void on(int number, EventKind kind, long[] numbers, String[] texts) throws IOException {
    RankState rank = ranks.get(number);
    switch (kind) {
      case THREAD ->
          rank.threads.add(new ThreadState(new RankThread(number, (int) numbers[0], texts[0])));
      case SITE -> rank.sites.add(CallSite.ofEvent(numbers, texts));
      case COMMUNICATOR -> rank.communicators.put(numbers[0], texts[0]);
      case CLOCK -> {
        isVirtual = numbers[0] == 1;
        hasProcessorTime = true;
      }
      case FAILURE -> {
        failure = new TracedRun.Failure(number, numbers[0], texts[0]);
        latest = Math.max(latest, numbers[0]);
      }
      case MATCH, CHOICE -> {}
      default -> onThread(rank, rank.threads.get((int) numbers[0]), kind, numbers, texts);
    }
  }

  private void onThread(
      RankState rank, ThreadState state, EventKind kind, long[] numbers, String[] texts)
      throws IOException {
    switch (kind) {
      case ENTER -> {
        state.site = rank.sites.get((int) numbers[2]);
        state.caller = null;
        state.start = numbers[1];
        state.offProcessorNanos = 0;
        state.operations = new ArrayList<>();
        latest = Math.max(latest, state.start);
        if (rank.openCalls++ == 0) {
          rank.countedUntil = Math.max(rank.countedUntil, state.start);
        }
      }
      case LEAVE -> finish(state, numbers[1], true);
      case REGION -> {
        state.regions.push(new OpenRegion(texts[0], numbers[1], state.mpiNanos));
        latest = Math.max(latest, numbers[1]);
      }
      case REGION_END -> endRegion(state, numbers[1]);
      default -> {
        if (state.site != null) {
          withinCall(rank, state, state.site, kind, numbers);
        }
      }
    }
  }

  private static void withinCall(
      RankState rank, ThreadState state, CallSite site, EventKind kind, long[] numbers) {
    switch (kind) {
      case OFF_PROCESSOR -> state.offProcessorNanos = numbers[1];
      case CALLER -> state.caller = rank.sites.get((int) numbers[1]);
      case RENDEZVOUS -> {
        boolean blocks = BLOCKING_SEND.matcher(site.call()).matches();
        state.amend(op -> op.with(blocks ? Completion.IN_CALL : Completion.IN_LATER_CALL));
      }
      case POSTED_AS -> state.amend(op -> op.withPost((int) numbers[1]));
      case ROOT -> state.amend(op -> op.withPeer((int) numbers[1]));
      case NONBLOCKING ->
          rank.nonblocking.put(numbers[1], state.amend(op -> op.with(Completion.IN_LATER_CALL)));
      case COLLECTIVE_DONE -> {
        Operation started = rank.nonblocking.remove(numbers[1]);
        if (started != null) {
          state.operations.add(started.withKind(kind));
        }
      }
      default -> state.operations.add(operation(rank, kind, numbers));
    }
  }

  /** docs/journal.md lists the numbers that each kind of event has. */
  private static Operation operation(RankState rank, EventKind kind, long[] numbers) {
    Completion nowhere = Completion.NOWHERE;
    if (kind == EventKind.FILE) {
      return new Operation(kind, "", 0, 0, 0, numbers[1], 0, -1, nowhere);
    }
    long context = numbers[1];
    String name = rank.communicators.getOrDefault(context, "");
    int peer = (int) numbers[3];
    int tag = (int) numbers[4];
    return switch (kind) {
      case SEND, RECEIVE, SEND_DONE ->
          new Operation(kind, name, context, peer, tag, numbers[5], (int) numbers[6], -1, nowhere);
      case POST -> new Operation(kind, name, context, peer, tag, 0, 0, (int) numbers[5], nowhere);
      case COLLECTIVE -> {
        int sequence = rank.collectives.merge(context, 1, Integer::sum);
        int members = (int) numbers[2];
        long shared = members > 1 ? context : 0;
        yield new Operation(
            kind, name, shared, peer, peer, numbers[4], sequence, members, Completion.IN_CALL);
      }
      default -> new Operation(kind, name, context, peer, 0, numbers[4], 0, -1, nowhere);
    };
  }

  private void endRegion(ThreadState state, long end) {
    OpenRegion open = state.regions.poll();
    if (open != null) {
      latest = Math.max(latest, end);
      long mpiNanos = state.mpiNanos - open.mpiNanosBefore;
      listener.onRegion(
          new TracedRegion(
              state.thread, open.name, state.regions.size(), open.start, end, mpiNanos));
    }
  }

  private void finish(ThreadState state, long end, boolean returned) throws IOException {
    CallSite site = state.site;
    if (site != null) {
      state.site = null;
      state.mpiNanos += end - state.start;
      latest = Math.max(latest, end);
      RankState rank = ranks.get(state.thread.rank());
      long exclusiveNanos = Math.max(0, end - rank.countedUntil);
      rank.countedUntil += exclusiveNanos;
      rank.openCalls--;
      listener.on(
          new TracedCall(
              state.thread,
              site,
              state.caller,
              state.start,
              end,
              exclusiveNanos,
              state.offProcessorNanos,
              returned,
              state.operations));
    }
  }
}
