package dev.huddlempi.tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.RunningJob;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  private static final String ENDINGS =
      """
      import dev.huddlempi.*;
      public class Endings {
        public static void main(String[] args) {
          Mpi.run(world -> {
            world.bcast(1, 0);
            boolean first = world.rank() == 0;
            switch (args[0]) {
              case "throw" -> { if (!first) { Integer.parseInt("x"); } }
              case "abort" -> { if (!first) { Mpi.abort(9); } }
              case "exit" -> { if (!first) { System.exit(3); } }
              case "types" -> { if (first) { world.send(Buf.of(new int[2]), 1, 0); }
                else { world.recv(Buf.of(new long[1]), 0, 0); } }
              case "spin" -> { if (!first) { System.out.println(ProcessHandle.current().pid()); while (true) { } } }
              default -> {
                world.nonblocking().bcast(Buf.of(new long[3]), 0).await();
                try (Plan plan = world.persistent().bcast(Buf.of(new int[5]), 0)) { plan.start(); plan.await(); }
                world.split(0, 0).close();
              }
            }
          });
        }
      }
      """;

  private static Workspace programs;
  private Path file;

  @BeforeAll
  static void compile(@TempDir Path directory) throws IOException {
    programs = Workspace.in(directory);
    Path api = Launch.ROOT.resolve("lib/huddle-api.jar");
    Workspace.tool("javac", "-cp", api, programs.write("Endings.java", ENDINGS));
  }

  @BeforeEach
  void leaveAStaleReport(@TempDir Path directory) throws IOException {
    file = Files.writeString(directory.resolve("report.json"), "stale");
  }

  private Launch ending(String name) {
    return programs.launch("Endings", name).ranks(2).options("--report", file);
  }

  private JsonObject report() throws IOException {
    assertThat(file.getParent().toFile().list()).containsExactly("report.json");
    return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
  }

  private JsonObject reportOf(Outcome run, String outcome) throws IOException {
    JsonObject report = report();
    assertThat(report.get("outcome").getAsString()).as("outcome of %s", run).isEqualTo(outcome);
    assertThat(report.get("status").getAsInt()).isEqualTo(run.status());
    return report;
  }

  /** Each call's name, with its calls and bytes as "2/8". */
  private static Map<String, String> countsOf(JsonObject report) {
    Map<String, String> counts = new TreeMap<>();
    for (var call : report.getAsJsonObject("counts").getAsJsonObject("byCall").entrySet()) {
      JsonObject count = call.getValue().getAsJsonObject();
      counts.put(call.getKey(), count.get("calls") + "/" + count.get("bytes"));
    }
    return counts;
  }

  private static List<String> sitesOf(JsonObject report) {
    JsonObject finding = report.getAsJsonArray("findings").get(0).getAsJsonObject();
    return finding.getAsJsonArray("sites").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(site -> site.get("rank") + " " + site.get("call") + " " + site.get("line"))
        .map(site -> site.replace("\"", ""))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "throw, exception, 1 null 8",
    "abort, abort, 1 abort 9",
    "exit, exit, ''",
    "types, check, 1 recv 12; 0 send 11"
  })
  void aFailureHasItsKindItsLinesAndItsCounts(String ending, String outcome, String sites)
      throws IOException {
    JsonObject report = reportOf(ending(ending).options("--check").run(), outcome);

    assertThat(String.join("; ", sitesOf(report))).isEqualTo(sites);
    assertThat(countsOf(report)).containsEntry("bcast", "2/8");
  }

  @Test
  void aSearchCountsTheProgramsOwnCallsInOneRun() throws IOException {
    JsonObject report = reportOf(ending("forms").options("--explore").run(), "success");

    assertThat(report.getAsJsonObject("exploration").get("runs").getAsInt()).isEqualTo(2);
    assertThat(countsOf(report))
        .hasToString(
            "{bcast=2/8, bcast_init=2/0, comm_free=2/0, comm_split=2/0, finalize=2/0, ibcast=2/48,"
                + " init=2/0, start=2/40, wait=4/0}");
  }

  @ParameterizedTest
  @CsvSource({
    "mpirun, java, iSend, waitFor, recv, bcast, ''",
    "mpjrun.sh, -ea, Isend, Wait, Recv, Bcast, '0,'"
  })
  void theDialectsCountUnderTheSameNames(
      String command,
      String word,
      String isend,
      String wait,
      String recv,
      String bcast,
      String offset)
      throws IOException {
    String source =
        """
        import mpi.*;
        public class Names {
          public static void main(String[] args) throws Exception {
            MPI.Init(args);
            Request sent = MPI.COMM_SELF.%1$s(%6$s, %5$s 3, MPI.INT, 0, 0);
            MPI.COMM_SELF.%3$s(new int[3], %5$s 3, MPI.INT, 0, 0);
            sent.%2$s();
            MPI.COMM_WORLD.%4$s(new int[5], %5$s 5, MPI.INT, 0);
            MPI.Finalize();
          }
        }
        """
            .formatted(
                isend,
                wait,
                recv,
                bcast,
                offset,
                offset.isEmpty() ? "MPI.newIntBuffer(3)" : "new int[3]");
    Path jar = Launch.ROOT.resolve(offset.isEmpty() ? "lib/mpi.jar" : "lib/mpj.jar");
    Workspace.tool("javac", "-cp", jar, programs.write(word + "/Names.java", source));

    Outcome run =
        Launch.commandLine(Launch.script(command), "-np", 2, "--report", file, word, "Names")
            .in(programs.resolve(word))
            .run();

    assertThat(countsOf(reportOf(run, "success")))
        .hasToString("{bcast=2/40, finalize=2/0, init=2/0, isend=2/24, recv=2/24, wait=2/0}");
  }

  @Test
  void aTimeoutIsNoDeadlock() throws IOException {
    reportOf(ending("spin").options("--timeout", 1).run().assertFailure(124), "timeout");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aKilledRankKeepsItsCounts() throws IOException {
    try (RunningJob job = ending("spin").start()) {
      long rank = Long.parseLong(job.awaitOutput(text -> text.endsWith("\n")).strip());
      assertThat(file).doesNotExist();
      ProcessHandle.of(rank).orElseThrow().destroyForcibly();

      assertThat(countsOf(reportOf(job.await(), "killed"))).containsEntry("bcast", "2/8");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLauncherThatIsToldToEndStillReports() throws IOException {
    try (RunningJob job = ending("spin").start()) {
      job.awaitOutput(text -> text.endsWith("\n"));
      job.launcher().destroy();
      job.await();
    }

    assertThat(report().get("outcome").getAsString()).isEqualTo("interrupted");
    assertThat(countsOf(report())).containsEntry("bcast", "2/8");
  }

  @ParameterizedTest
  @CsvSource({"--timeout, soon", "--seed, 1", "-wdir, nowhere"})
  void aRefusedCommandReplacesTheStaleReport(String option, String value) throws IOException {
    Outcome run = programs.launch("Endings").options(option, value, "--report", file).run();

    assertThat(reportOf(run, "not-started").get("counts").isJsonNull()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"missing/report.json", ".", "Endings.java"})
  void aFileThatCannotBeTheReportIsRefusedBeforeTheJob(String name) {
    Outcome run = programs.launch("Endings", "spin").ranks(2).options("--report", name).run();

    assertThat(run.assertFailure(1, "--report: cannot write " + name).stdout()).isEmpty();
    assertThat(programs.resolve("Endings.java")).hasContent(ENDINGS);
  }
}
