package dev.huddlempi.trace.rank;

import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.trace.format.CountsFile;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.ReplayPlan;
import dev.huddlempi.trace.format.TraceRing;
import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.protocol.Tracer;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.segment.JobSegment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Writes what a rank does as events, counts its calls for a report, and in a replay checks each
 * thread against the record.
 */
public final class Recorder implements Tracer {

  private final RankProcess process = RankProcess.current().orElseThrow();
  private final int job = JobSegment.jobOf(process.segment().processId(0));
  private final long origin = Long.getLong(TraceRing.ORIGIN_PROPERTY, 0);
  private final EventWriter events;
  private final CallSiteTable sites;
  private final CallCounter counter;

  /** Whether the run is recorded or replayed. A report alone needs neither lines nor events. */
  private final boolean journals;

  private final @Nullable ReplayPlan plan;
  private final List<String> threadNames = new ArrayList<>();
  private final ThreadLocal<ThreadState> threads = ThreadLocal.withInitial(this::registerThread);
  private final Map<MatchingContext, String> names = new WeakHashMap<>();
  private final AtomicInteger postedReceives = new AtomicInteger();

  /** One thread that makes calls. */
  private static final class ThreadState {
    final int number;
    final ReplayCursor replay;
    final CallCounter.Call counted;
    int depth;
    @Nullable String announcedSite;

    ThreadState(int number, ReplayCursor replay, CallCounter.Call counted) {
      this.counted = counted;
      this.number = number;
      this.replay = replay;
    }
  }

  public Recorder() throws IOException {
    boolean records = System.getProperty(TraceRing.ORIGIN_PROPERTY) != null;
    events =
        new EventWriter(
            records ? TraceRing.map(process.directory().orElseThrow(), process.rank()) : null);
    sites = new CallSiteTable(events);
    String directory = System.getProperty(ReplayPlan.DIRECTORY_PROPERTY);
    plan = directory == null ? null : ReplayPlan.read(Path.of(directory), process.rank());
    journals = records || plan != null;
    counter = new CallCounter(CountsFile.open(process.directory().orElseThrow()), process.rank());
  }

  private synchronized ThreadState registerThread() {
    String name = Thread.currentThread().getName();
    int number = threadNames.size();
    int sameNameCount = Collections.frequency(threadNames, name);
    threadNames.add(name);
    events.write(EventKind.THREAD, new long[] {number}, name);
    return new ThreadState(
        number, new ReplayCursor(process, plan, name, sameNameCount), counter.new Call());
  }

  /**
   * Every instrumented MPI call begins with this. Only the outermost of nested calls is recorded.
   * Spawned jobs run the instrumented classes too, but with tracing off.
   */
  public static void enter(String call, String countedAs) {
    if (Tracing.ON) {
      Recorder recorder = (Recorder) Tracing.tracer();
      ThreadState thread = recorder.threads.get();
      boolean outermost = thread.depth++ == 0;
      if (outermost) {
        thread.counted.begin(countedAs);
      }
      if (outermost && recorder.journals) {
        CallSiteTable.Numbered site = recorder.sites.of(call, thread.announcedSite);
        recorder.events.write(
            EventKind.ENTER, thread.number, System.nanoTime() - recorder.origin, site.number());
        thread.replay.enter(site.site());
      }
      thread.announcedSite = null;
    }
  }

  /** An instrumented program calls this before an MPI call, with the key of the call's site. */
  public static void nextCallAt(String site) {
    if (Tracing.ON) {
      ((Recorder) Tracing.tracer()).threads.get().announcedSite = site;
    }
  }

  /** A method that serves blocking, nonblocking and persistent calls alike passes its result. */
  public static void returns(@Nullable Object result) {
    if (Tracing.ON && result != null) {
      ThreadState thread = ((Recorder) Tracing.tracer()).threads.get();
      if (thread.depth == 1) {
        thread.counted.returns(result);
      }
    }
  }

  /** Every instrumented MPI call ends with this, also if it throws. */
  public static void leave() {
    if (Tracing.ON) {
      Recorder recorder = (Recorder) Tracing.tracer();
      ThreadState thread = recorder.threads.get();
      if (--thread.depth == 0) {
        thread.counted.end();
        recorder.events.write(EventKind.LEAVE, thread.number, System.nanoTime() - recorder.origin);
      }
    }
  }

  /** Returns a channel's context id, and first records its name if that is new or has changed. */
  private synchronized long contextOf(MatchingContext channel) {
    String title = channel.title();
    if (!title.equals(names.put(channel, title))) {
      events.write(EventKind.COMMUNICATOR, new long[] {channel.context()}, title);
    }
    return channel.context();
  }

  private int jobRank(MatchingContext channel, int peer) {
    if (peer == MatchingContext.ANY) {
      return EventKind.ANY;
    }
    int processId = channel.link(peer).processId();
    return JobSegment.jobOf(processId) == job ? JobSegment.rankOf(processId) : EventKind.OTHER_JOB;
  }

  /** Writes an event that begins with the thread, the context, the peer and its rank in the job. */
  private void writeWithPeer(EventKind kind, MatchingContext channel, int peer, long... rest) {
    if (!journals) {
      return;
    }
    long[] numbers = new long[kind.numbers];
    numbers[0] = threads.get().number;
    numbers[1] = contextOf(channel);
    numbers[2] = peer;
    numbers[3] = jobRank(channel, peer);
    System.arraycopy(rest, 0, numbers, 4, rest.length);
    events.write(kind, numbers);
  }

  @Override
  public void sent(MatchingContext channel, int to, int tag, long bytes, int id) {
    threads.get().counted.moved(bytes);
    writeWithPeer(EventKind.SEND, channel, to, tag, bytes, id);
    threads.get().replay.expect(EventKind.SEND, to, tag);
  }

  @Override
  public int receiveStarted(MatchingContext channel, int from, int tag) {
    int number = postedReceives.getAndIncrement() & Integer.MAX_VALUE;
    writeWithPeer(EventKind.POST, channel, from, tag, number);
    threads.get().replay.expect(EventKind.POST, from, tag);
    return number;
  }

  @Override
  public int recordedSource() {
    return threads.get().replay.matchedSource();
  }

  @Override
  public void matched(int number, int source) {
    events.write(EventKind.MATCH, number, source);
  }

  @Override
  public void received(MatchingContext channel, int from, int tag, long bytes, int id) {
    threads.get().counted.moved(bytes);
    writeWithPeer(EventKind.RECEIVE, channel, from, tag, bytes, id);
  }

  @Override
  public void enteredCollective(MatchingContext channel, int root, long bytes) {
    ThreadState thread = threads.get();
    events.write(
        EventKind.COLLECTIVE, thread.number, contextOf(channel), channel.size(), root, bytes);
    thread.counted.enteredCollective(bytes);
    thread.replay.expectPeer(EventKind.COLLECTIVE, root);
  }

  @Override
  public void accessedWindow(MatchingContext channel, int target, long bytes, boolean reads) {
    EventKind kind = reads ? EventKind.GET : EventKind.PUT;
    threads.get().counted.moved(bytes);
    writeWithPeer(kind, channel, target, bytes);
    threads.get().replay.expectPeer(kind, target);
  }

  @Override
  public void accessedFile(long bytes) {
    threads.get().counted.moved(bytes);
    events.write(EventKind.FILE, threads.get().number, bytes);
  }

  @Override
  public int recordedChoice() {
    return threads.get().replay.choice();
  }

  @Override
  public void chose(int value) {
    events.write(EventKind.CHOICE, threads.get().number, value);
  }

  @Override
  public void diverge(String recorded) {
    threads.get().replay.diverge("", recorded);
  }
}
