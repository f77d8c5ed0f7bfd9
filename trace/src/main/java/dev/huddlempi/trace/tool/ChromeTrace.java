package dev.huddlempi.trace.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.Journal;
import dev.huddlempi.trace.tool.TracedCall.Operation;
import dev.huddlempi.trace.tool.TracedCall.RankThread;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * {@code huddle trace export}: Chrome's trace-event JSON, in which a rank is a process, a call a
 * slice and a message a flow.
 */
final class ChromeTrace {
  private static final Set<EventKind> EXPORTED = EnumSet.range(EventKind.SEND, EventKind.FILE);

  private final JsonWriter json;
  private final int size;
  private final Set<RankThread> named = new HashSet<>();

  private ChromeTrace(JsonWriter json, int size) {
    this.json = json;
    this.size = size;
  }

  static void write(Journal journal, OutputStream out) throws IOException, LaunchException {
    JsonWriter json = new JsonWriter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)));
    json.beginObject().name("displayTimeUnit").value("ns").name("traceEvents").beginArray();
    CallAssembler.read(journal, new ChromeTrace(json, journal.ranks())::add);
    json.endArray().endObject().flush();
  }

  private void add(TracedCall call) throws IOException {
    RankThread thread = call.thread();
    if (named.add(thread)) {
      writeName("process_name", thread, "rank " + thread.rank());
      writeName("thread_name", thread, thread.name());
    }
    begin("X", call.site().call(), thread).name("cat").value("mpi");
    json.name("ts").value(micros(call.start()));
    json.name("dur").value(micros(call.end() - call.start()));
    json.name("args").beginObject().name("line").value(call.site().place());
    json.name("returned").value(call.returned()).name("deeds").beginArray();
    for (Operation op : call.operations()) {
      if (EXPORTED.contains(op.kind())) {
        describe(op);
      }
    }
    json.endArray().endObject().endObject();
    for (Operation op : call.operations()) {
      if (op.peer() >= 0 && op.kind() == EventKind.SEND) {
        flow("s", thread, call.start(), thread.rank() * size + op.peer(), op.id());
      } else if (op.peer() >= 0 && op.kind() == EventKind.RECEIVE) {
        // A flow binds to the slice that encloses its time, so it ends 1 ns before the call does.
        long end = Math.max(call.start(), call.end() - 1);
        flow("f", thread, end, op.peer() * size + thread.rank(), op.id());
      }
    }
  }

  /** Opens an event. Its pid is the rank plus 1, since Perfetto takes 0 for the idle process. */
  private JsonWriter begin(String phase, String name, RankThread thread) throws IOException {
    json.beginObject().name("ph").value(phase).name("name").value(name);
    return json.name("pid")
        .value(thread.rank() + 1L)
        .name("tid")
        .value(thread.rank() + 1L + (long) thread.number() * size);
  }

  private void writeName(String what, RankThread thread, String name) throws IOException {
    begin("M", what, thread).name("args");
    json.beginObject().name("name").value(name).endObject().endObject();
  }

  private void describe(Operation op) throws IOException {
    EventKind kind = op.kind();
    // Users' queries depend on the exported names, so "seek" and "deeds" differ from the code's.
    String name = kind == EventKind.POST ? "seek" : kind.name().toLowerCase(Locale.ROOT);
    json.beginObject().name("kind").value(name);
    if (kind != EventKind.FILE) {
      json.name("communicator").value(op.communicator());
    }
    if (kind != EventKind.FILE && op.peer() >= 0) {
      json.name(kind == EventKind.COLLECTIVE ? "root" : "peer").value(op.peer());
    }
    if ((kind == EventKind.SEND || kind == EventKind.RECEIVE || kind == EventKind.POST)
        && op.tag() != EventKind.ANY) {
      json.name("tag").value(op.tag());
    }
    if (kind != EventKind.POST) {
      json.name("bytes").value(op.bytes());
    }
    json.endObject();
  }

  private void flow(String phase, RankThread thread, long nanos, int pair, int id)
      throws IOException {
    begin(phase, "message", thread).name("cat").value("message").name("bp").value("e");
    json.name("id").value((long) pair << Integer.SIZE | Integer.toUnsignedLong(id));
    json.name("ts").value(micros(nanos)).endObject();
  }

  private static BigDecimal micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3);
  }
}
