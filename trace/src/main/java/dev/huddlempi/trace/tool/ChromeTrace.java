package dev.huddlempi.trace.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.Journal;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * {@code huddle trace export}: Chrome's trace-event JSON, in which a rank is a process, a call a
 * slice and a message a flow.
 */
final class ChromeTrace {
  private final JsonWriter json;
  private final int size;
  private final Set<TracedCall.RankThread> named = new HashSet<>();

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
    TracedCall.RankThread thread = call.thread();
    if (named.add(thread)) {
      writeName("process_name", thread, "rank " + thread.rank());
      writeName("thread_name", thread, thread.name());
    }
    begin("X", call.site().call(), thread).name("cat").value("mpi");
    json.name("ts").value(micros(call.start()));
    json.name("dur").value(micros(call.end() - call.start()));
    json.name("args").beginObject().name("line").value(call.site().place());
    json.name("returned").value(call.returned()).name("deeds").beginArray();
    for (TracedCall.Operation operation : call.operations()) {
      describe(operation);
    }
    json.endArray().endObject().endObject();
    for (TracedCall.Operation operation : call.operations()) {
      if (operation.peer() >= 0 && operation.kind() == EventKind.SEND) {
        flow("s", thread, call.start(), thread.rank() * size + operation.peer(), operation.id());
      } else if (operation.peer() >= 0 && operation.kind() == EventKind.RECEIVE) {
        // A flow binds to the slice that encloses its time, so it ends 1 ns before the call does.
        long end = Math.max(call.start(), call.end() - 1);
        flow("f", thread, end, operation.peer() * size + thread.rank(), operation.id());
      }
    }
  }

  /** Opens an event. Its pid is the rank plus 1, since Perfetto takes 0 for the idle process. */
  private JsonWriter begin(String phase, String name, TracedCall.RankThread thread)
      throws IOException {
    json.beginObject().name("ph").value(phase).name("name").value(name);
    return json.name("pid")
        .value(thread.rank() + 1L)
        .name("tid")
        .value(thread.rank() + 1L + (long) thread.number() * size);
  }

  private void writeName(String what, TracedCall.RankThread thread, String name)
      throws IOException {
    begin("M", what, thread).name("args");
    json.beginObject().name("name").value(name).endObject().endObject();
  }

  private void describe(TracedCall.Operation operation) throws IOException {
    EventKind kind = operation.kind();
    String name = kind == EventKind.POST ? "seek" : kind.name().toLowerCase(Locale.ROOT);
    json.beginObject().name("kind").value(name);
    if (kind != EventKind.FILE) {
      json.name("communicator").value(operation.communicator());
    }
    if (kind != EventKind.FILE && operation.peer() >= 0) {
      json.name(kind == EventKind.COLLECTIVE ? "root" : "peer").value(operation.peer());
    }
    if ((kind == EventKind.SEND || kind == EventKind.RECEIVE || kind == EventKind.POST)
        && operation.tag() != EventKind.ANY) {
      json.name("tag").value(operation.tag());
    }
    if (kind != EventKind.POST) {
      json.name("bytes").value(operation.bytes());
    }
    json.endObject();
  }

  private void flow(String phase, TracedCall.RankThread thread, long nanos, int pair, int id)
      throws IOException {
    begin(phase, "message", thread).name("cat").value("message").name("bp").value("e");
    json.name("id").value((long) pair << Integer.SIZE | Integer.toUnsignedLong(id));
    json.name("ts").value(micros(nanos)).endObject();
  }

  private static BigDecimal micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3);
  }
}
