package dev.huddlempi.trace.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.Journal;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * {@code huddle trace view}: one page with its data and its scripts. The calls are rows, deflated
 * and in Base64, whose numbers index the tables of a JSON block. {@code model.js} reads both.
 *
 * <pre>
 * call  | int lane | int site | int caller | double start | double end | byte returned | int count | op ...
 * op    | byte kind | int communicator | int context | int peer | int tag | int id | int post
 *       | byte completion | double bytes |
 * span  | int lane | int region, or -1 for the critical path | int depth | double start | double end |
 * </pre>
 */
final class TimelinePage implements CallAssembler.Listener {
  /** A browser needs about a gigabyte of memory for this many calls. */
  private static final int MAX_CALLS = 3_000_000;

  private static final int MAX_REGIONS = 300_000;

  private static final List<String> SCRIPTS =
      List.of("model.js", "steps.js", "text.js", "chart.js", "page.js", "input.js");

  private final Map<TracedCall.RankThread, Integer> lanes = new LinkedHashMap<>();
  private final Map<CallSite, Integer> sites = new LinkedHashMap<>();
  private final Map<String, Integer> communicators = new LinkedHashMap<>();
  private final Map<Long, Integer> contexts = new LinkedHashMap<>(Map.of(0L, 0));
  private final DataOutputStream rows;
  private final Map<String, Integer> regionNames = new LinkedHashMap<>();
  private final List<TracedRegion> regions = new ArrayList<>();
  private int calls;
  private int spans;
  private int operations;
  private long omitted;

  private TimelinePage(DataOutputStream rows) {
    this.rows = rows;
  }

  static void write(Journal journal, OutputStream out) throws IOException, LaunchException {
    copy("page.html", out);
    print("<script id=\"rows\" type=\"text/plain\">", out);
    TimelinePage page;
    Profile profile;
    try (DataOutputStream rows = encoded(out)) {
      page = new TimelinePage(rows);
      profile = Profile.of(journal, page);
      page.writeSpans(profile);
    }
    print("</script>\n<script id=\"tables\" type=\"application/json\">", out);
    // Gson escapes every character that means something in HTML.
    print(new Gson().toJson(page.tables(journal, profile)), out);
    print("</script>\n<script type=\"module\">\n", out);
    for (String script : SCRIPTS) {
      copy(script, out);
    }
    print("</script>\n", out);
    if (page.omitted > 0) {
      System.err.printf(
          "huddle: a page holds %s calls. The last %s are left out.%n", MAX_CALLS, page.omitted);
    }
  }

  /** A stream that deflates and encodes into the page. Closing it leaves the page open. */
  private static DataOutputStream encoded(OutputStream page) {
    OutputStream kept =
        new FilterOutputStream(page) {
          @Override
          public void close() {}
        };
    return new DataOutputStream(
        new BufferedOutputStream(
            new DeflaterOutputStream(
                Base64.getEncoder().wrap(kept), new Deflater(Deflater.BEST_SPEED))));
  }

  private static void print(String text, OutputStream out) throws IOException {
    out.write(text.getBytes(UTF_8));
  }

  private static void copy(String resource, OutputStream out) throws IOException {
    try (InputStream in = requireNonNull(TimelinePage.class.getResourceAsStream(resource))) {
      in.transferTo(out);
    }
  }

  private static <K> int indexOf(K key, Map<K, Integer> table) {
    return table.computeIfAbsent(key, absent -> table.size());
  }

  @Override
  public void onRegion(TracedRegion region) {
    if (regions.size() < MAX_REGIONS) {
      regions.add(region);
    }
  }

  private void writeSpans(Profile profile) throws IOException {
    for (TracedRegion region : regions) {
      int name = indexOf(region.name(), regionNames);
      writeSpan(region.thread(), name, region.depth(), region.start(), region.end());
    }
    PathWalk path = profile.criticalPath();
    while (spans < MAX_CALLS && path.next()) {
      writeSpan(profile.calls.thread(path.call), -1, 0, path.from, path.to);
    }
  }

  private void writeSpan(TracedCall.RankThread thread, int region, int depth, long start, long end)
      throws IOException {
    spans++;
    rows.writeInt(indexOf(thread, lanes));
    rows.writeInt(region);
    rows.writeInt(depth);
    rows.writeDouble((double) start);
    rows.writeDouble((double) end);
  }

  @Override
  public void on(TracedCall call) throws IOException {
    if (calls >= MAX_CALLS && call.returned()) {
      omitted++;
      return;
    }
    calls++;
    rows.writeInt(indexOf(call.thread(), lanes));
    rows.writeInt(indexOf(call.site(), sites));
    rows.writeInt(call.caller() == null ? -1 : indexOf(call.caller(), sites));
    rows.writeDouble((double) call.start());
    rows.writeDouble((double) call.end());
    rows.writeBoolean(call.returned());
    rows.writeInt(call.operations().size());
    for (TracedCall.Operation op : call.operations()) {
      operations++;
      rows.writeByte(op.kind().ordinal());
      rows.writeInt(indexOf(op.communicator(), communicators));
      rows.writeInt(indexOf(op.context(), contexts));
      rows.writeInt(op.peer());
      rows.writeInt(op.tag());
      rows.writeInt(op.id());
      rows.writeInt(op.post());
      rows.writeByte(op.completion().ordinal());
      rows.writeDouble((double) op.bytes());
    }
  }

  private Map<String, Object> tables(Journal journal, Profile profile) {
    Map<String, Object> tables = new LinkedHashMap<>();
    tables.put("program", journal.program());
    tables.put("ranks", journal.ranks());
    tables.put("calls", calls);
    tables.put("operations", operations);
    tables.put("omitted", omitted);
    tables.put("kinds", EventKind.values());
    tables.put("lanes", lanes.keySet());
    tables.put(
        "sites",
        sites.keySet().stream()
            .map(site -> Map.of("call", site.call(), "place", site.place(), "text", site.text()))
            .toList());
    tables.put("communicators", communicators.keySet());
    tables.put("completions", TracedCall.Completion.values());
    tables.put("spans", spans);
    tables.put("regions", regionNames.keySet());
    tables.put("virtual", profile.run.isVirtual());
    tables.put("ending", profile.run.ending());
    tables.put("failure", profile.run.failure());
    tables.put("findings", Diagnosis.of(profile));
    tables.put("profile", new ProfileTables(profile).times());
    tables.put("traffic", profile.traffic.pairs());
    return tables;
  }
}
