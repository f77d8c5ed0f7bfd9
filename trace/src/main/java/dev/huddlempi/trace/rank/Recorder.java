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
  private final AtomicInteger startedCollectives = new AtomicInteger();

  /** One thread that makes calls. */
  private static final class ThreadState {
    final int number;
    final ReplayCursor replay;
    final CallCounter.Call counted;
    int depth;
    @Nullable String announcedSite;
    final ThreadClock clock = new ThreadClock();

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
    events.write(EventKind.CLOCK, ThreadClock.IS_VIRTUAL ? 1 : 0);
    process.onFailure(
        report -> events.write(EventKind.FAILURE, new long[] {ThreadClock.now()}, report));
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
        long time = ThreadClock.now();
        CallSiteTable.Numbered site = recorder.sites.of(call, thread.announcedSite);
        recorder.writeEnter(thread, time, site);
        thread.replay.enter(site.site());
      }
      thread.announcedSite = null;
    }
  }

  private void writeEnter(ThreadState thread, long time, CallSiteTable.Numbered site) {
    events.write(EventKind.ENTER, thread.number, time, site.number());
    long offProcessor = thread.clock.offProcessorUntil(time);
    if (offProcessor > 0) {
      events.write(EventKind.OFF_PROCESSOR, thread.number, offProcessor);
    }
    String caller = Callers.take();
    if (caller != null) {
      events.write(EventKind.CALLER, thread.number, sites.withKey(caller).number());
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
        if (recorder.journals) {
          recorder.events.write(EventKind.LEAVE, thread.number, thread.clock.leave());
        }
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
  public void awaitsReceive() {
    events.write(EventKind.RENDEZVOUS, threads.get().number);
  }

  @Override
  public void sendCompleted(MatchingContext channel, int to, int tag, long bytes, int id) {
    writeWithPeer(EventKind.SEND_DONE, channel, to, tag, bytes, id);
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
    if (root >= 0) {
      events.write(EventKind.ROOT, thread.number, jobRankOfRoot(channel, root));
    }
  }

  /** On an intercommunicator, the number of a root does not say in which group it is. */
  private int jobRankOfRoot(MatchingContext channel, int root) {
    boolean isIntra =
        Math.max(root, channel.rank()) < channel.size()
            && jobRank(channel, channel.rank()) == process.rank();
    return isIntra ? jobRank(channel, root) : EventKind.OTHER_JOB;
  }

  @Override
  public void receivedBy(int number) {
    events.write(EventKind.POSTED_AS, threads.get().number, number);
  }

  @Override
  public void sentInCollective(MatchingContext channel, int to, long bytes) {
    if (bytes > 0) {
      writeWithPeer(EventKind.COLLECTIVE_SEND, channel, to, bytes);
    }
  }

  @Override
  public int collectiveStarted() {
    int number = startedCollectives.getAndIncrement();
    events.write(EventKind.NONBLOCKING, threads.get().number, number);
    return number;
  }

  @Override
  public void collectiveCompleted(int number) {
    events.write(EventKind.COLLECTIVE_DONE, threads.get().number, number);
  }

  @Override
  public void regionBegan(String name) {
    events.write(EventKind.REGION, new long[] {threads.get().number, ThreadClock.now()}, name);
  }

  @Override
  public void regionEnded() {
    events.write(EventKind.REGION_END, threads.get().number, ThreadClock.now());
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
