package dev.huddlempi.trace.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.Journal;
import dev.huddlempi.trace.Kind;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** {@code huddle trace export}: a rank is a process, a call a slice, and a message a flow. */
final class ChromeTrace {
  private final JsonWriter json;
  private final int size;
  private final Set<Call.Lane> named = new HashSet<>();

  private ChromeTrace(JsonWriter json, int size) {
    this.json = json;
    this.size = size;
  }

  static void write(Journal journal, OutputStream out) throws IOException, LaunchException {
    JsonWriter json = new JsonWriter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)));
    json.beginObject().name("displayTimeUnit").value("ns").name("traceEvents").beginArray();
    Calls.read(journal, new ChromeTrace(json, journal.ranks())::add);
    json.endArray().endObject().flush();
  }

  private void add(Call call) throws IOException {
    Call.Lane lane = call.lane();
    if (named.add(lane)) {
      giveName("process_name", lane, "rank " + lane.rank());
      giveName("thread_name", lane, lane.name());
    }
    begin("X", call.site().call(), lane).name("cat").value("mpi");
    json.name("ts")
        .value(micros(call.start()))
        .name("dur")
        .value(micros(call.end() - call.start()));
    json.name("args").beginObject().name("line").value(call.site().place());
    json.name("returned").value(call.returned()).name("deeds").beginArray();
    for (Call.Deed deed : call.deeds()) {
      describe(deed);
    }
    json.endArray().endObject().endObject();
    for (Call.Deed deed : call.deeds()) {
      if (deed.peer() >= 0 && deed.kind() == Kind.SEND) {
        flow("s", lane, call.start(), lane.rank() * size + deed.peer(), deed.id());
      } else if (deed.peer() >= 0 && deed.kind() == Kind.RECEIVE) {
        // Just within the slice, to which it is to be bound.
        flow(
            "f",
            lane,
            Math.max(call.start(), call.end() - 1),
            deed.peer() * size + lane.rank(),
            deed.id());
      }
    }
  }

  /** A pid of 0 is the idle process to Perfetto, so ranks count from 1 there. */
  private JsonWriter begin(String phase, String name, Call.Lane lane) throws IOException {
    json.beginObject().name("ph").value(phase).name("name").value(name);
    return json.name("pid")
        .value(lane.rank() + 1L)
        .name("tid")
        .value(lane.rank() + 1L + (long) lane.thread() * size);
  }

  private void giveName(String what, Call.Lane lane, String name) throws IOException {
    begin("M", what, lane)
        .name("args")
        .beginObject()
        .name("name")
        .value(name)
        .endObject()
        .endObject();
  }

  private void describe(Call.Deed deed) throws IOException {
    Kind kind = deed.kind();
    json.beginObject().name("kind").value(kind.name().toLowerCase(Locale.ROOT));
    if (kind != Kind.FILE) {
      json.name("communicator").value(deed.communicator());
    }
    if (kind != Kind.FILE && deed.peer() >= 0) {
      json.name(kind == Kind.COLLECTIVE ? "root" : "peer").value(deed.peer());
    }
    if ((kind == Kind.SEND || kind == Kind.RECEIVE || kind == Kind.SEEK)
        && deed.tag() != Kind.ANY) {
      json.name("tag").value(deed.tag());
    }
    if (kind != Kind.SEEK) {
      json.name("bytes").value(deed.bytes());
    }
    json.endObject();
  }

  private void flow(String phase, Call.Lane lane, long nanos, int pair, int id) throws IOException {
    begin(phase, "message", lane).name("cat").value("message").name("bp").value("e");
    json.name("id").value((long) pair << Integer.SIZE | Integer.toUnsignedLong(id));
    json.name("ts").value(micros(nanos)).endObject();
  }

  private static BigDecimal micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3);
  }
}
