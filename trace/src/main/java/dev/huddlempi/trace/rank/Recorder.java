package dev.huddlempi.trace.rank;

import dev.huddlempi.launcher.RankProcess;
import dev.huddlempi.trace.Kind;
import dev.huddlempi.trace.Scripts;
import dev.huddlempi.trace.TraceRing;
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

/** Turns what a rank does into events, and in a replay holds each thread to its script. */
public final class Recorder implements Tracer {
  /** Set if the job is recorded: the {@link System#nanoTime} from which all ranks count. */
  public static final String ORIGIN_PROPERTY = "huddle.traceOrigin";

  /** Set if the job is replayed: the directory of its {@link Scripts}. */
  public static final String SCRIPTS_PROPERTY = "huddle.scripts";

  private final RankProcess process = RankProcess.current().orElseThrow();
  private final int job = JobSegment.jobOf(process.segment().processId(0));
  private final long origin = Long.getLong(ORIGIN_PROPERTY, 0);
  private final Events events;
  private final Callers callers;
  private final @Nullable Scripts scripts;
  private final List<String> threadNames = new ArrayList<>();
  private final ThreadLocal<Strand> strands = ThreadLocal.withInitial(this::newStrand);
  private final Map<MatchingContext, String> titles = new WeakHashMap<>();
  private final AtomicInteger seeks = new AtomicInteger();

  /** One thread that makes calls. */
  private static final class Strand {
    final int number;
    final Script script;
    int depth;
    @Nullable String marked;

    Strand(int number, Script script) {
      this.number = number;
      this.script = script;
    }
  }

  public Recorder() throws IOException {
    boolean records = System.getProperty(ORIGIN_PROPERTY) != null;
    events =
        new Events(
            records ? TraceRing.map(process.directory().orElseThrow(), process.rank()) : null);
    callers = new Callers(events);
    String directory = System.getProperty(SCRIPTS_PROPERTY);
    scripts = directory == null ? null : Scripts.read(Path.of(directory), process.rank());
  }

  private synchronized Strand newStrand() {
    String name = Thread.currentThread().getName();
    int number = threadNames.size();
    int namesakes = Collections.frequency(threadNames, name);
    threadNames.add(name);
    events.write(Kind.THREAD, new long[] {number}, name);
    return new Strand(number, new Script(process, scripts, name, namesakes));
  }

  /**
   * Woven into the start of every call. Spawned jobs have those classes too, and are not traced.
   */
  public static void enter(String call) {
    if (Tracing.ON) {
      Recorder recorder = (Recorder) Tracing.tracer();
      Strand strand = recorder.strands.get();
      if (strand.depth++ == 0) {
        Callers.Numbered site = recorder.callers.of(call, strand.marked);
        recorder.events.write(
            Kind.ENTER, strand.number, System.nanoTime() - recorder.origin, site.number());
        strand.script.enter(site.site());
      }
      strand.marked = null;
    }
  }

  /** Woven in before a call of the program's, with its {@link dev.huddlempi.trace.Site#key}. */
  public static void at(String site) {
    if (Tracing.ON) {
      ((Recorder) Tracing.tracer()).strands.get().marked = site;
    }
  }

  /** Woven into every way out of a call. */
  public static void leave() {
    if (Tracing.ON) {
      Recorder recorder = (Recorder) Tracing.tracer();
      Strand strand = recorder.strands.get();
      if (--strand.depth == 0) {
        recorder.events.write(Kind.LEAVE, strand.number, System.nanoTime() - recorder.origin);
      }
    }
  }

  /** The channel's context, once the journal has its current name. */
  private synchronized long named(MatchingContext channel) {
    String title = channel.title();
    if (!title.equals(titles.put(channel, title))) {
      events.write(Kind.COMMUNICATOR, new long[] {channel.context()}, title);
    }
    return channel.context();
  }

  private int inJob(MatchingContext channel, int peer) {
    if (peer == MatchingContext.ANY) {
      return Kind.ANY;
    }
    int processId = channel.link(peer).processId();
    return JobSegment.jobOf(processId) == job ? JobSegment.rankOf(processId) : Kind.OUTSIDER;
  }

  @Override
  public void sent(MatchingContext channel, int to, int tag, long bytes, int id) {
    Strand strand = strands.get();
    events.write(Kind.SEND, strand.number, named(channel), to, inJob(channel, to), tag, bytes, id);
    strand.script.expect(Kind.SEND, to, tag);
  }

  @Override
  public int receiveStarted(MatchingContext channel, int from, int tag) {
    Strand strand = strands.get();
    int number = seeks.getAndIncrement() & Integer.MAX_VALUE;
    events.write(Kind.SEEK, strand.number, named(channel), from, inJob(channel, from), tag, number);
    strand.script.expect(Kind.SEEK, from, tag);
    return number;
  }

  @Override
  public int recordedSource() {
    return strands.get().script.found();
  }

  @Override
  public void matched(int number, int source) {
    events.write(Kind.SETTLE, number, source);
  }

  @Override
  public void received(MatchingContext channel, int from, int tag, long bytes, int id) {
    events.write(
        Kind.RECEIVE,
        strands.get().number,
        named(channel),
        from,
        inJob(channel, from),
        tag,
        bytes,
        id);
  }

  @Override
  public void enteredCollective(MatchingContext channel, int root, long bytes) {
    Strand strand = strands.get();
    events.write(Kind.COLLECTIVE, strand.number, named(channel), channel.size(), root, bytes);
    strand.script.expect(Kind.COLLECTIVE, root, 0);
  }

  @Override
  public void accessedWindow(MatchingContext channel, int target, long bytes, boolean reads) {
    Strand strand = strands.get();
    Kind kind = reads ? Kind.GET : Kind.PUT;
    events.write(kind, strand.number, named(channel), target, inJob(channel, target), bytes);
    strand.script.expect(kind, target, 0);
  }

  @Override
  public void accessedFile(long bytes) {
    events.write(Kind.FILE, strands.get().number, bytes);
  }

  @Override
  public int recordedChoice() {
    return strands.get().script.choice();
  }

  @Override
  public void chose(int value) {
    events.write(Kind.CHOICE, strands.get().number, value);
  }

  @Override
  public void diverge(String recorded) {
    strands.get().script.diverge("", recorded);
  }
}
