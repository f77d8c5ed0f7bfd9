package dev.huddlempi.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
  @Test
  void allCodeRuns(@TempDir Path temporary) throws IOException {
    Workspace work = Workspace.in(temporary);
    List<Path> others =
        new ArrayList<>(
            ManualCode.files(Launch.ROOT.resolve("examples/gradle-project/src"), ".java"));
    others.add(work.write("Table.java", callsOfTheMpi4pyTable()));
    new ManualCode(Launch.ROOT, work, others).assertRuns();

    for (MatchResult commands : find("tools.md", "(?s)```sh\n(.*?)```")) {
      String path =
          Launch.path(
              Launch.ROOT.resolve("bin"),
              Path.of(System.getProperty("java.home"), "bin"),
              System.getenv("PATH"));
      Launch.commandLine("sh", "-ec", commands.group(1))
          .env("PATH", path)
          .in(work.directory())
          .run()
          .assertSuccess();
    }
    assertThat(work.directory().toFile().list())
        .contains("gc-0.log", "gc-1.log", "rank-0.jfr", "rank-1.jfr");
    assertThat(work.resolve("app-1.log")).content().contains("rank 1 has started");
  }

  private static List<MatchResult> find(String page, String pattern) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Files.readString(Launch.ROOT.resolve("docs/" + page)))
        .results()
        .toList();
  }

  /** These calls are only compiled, since each is one rank's side of an exchange. */
  private static String callsOfTheMpi4pyTable() throws IOException {
    List<String> calls =
        find("mpi4py.md", "(?m)^\\| `.*` \\| `(.*)` \\|$").stream()
            .map(row -> row.group(1).replace("`, `", ";\n"))
            .toList();
    assertThat(calls).hasSizeGreaterThan(20);
    return """
     import dev.huddlempi.*;
     import java.util.List;
     import java.util.stream.Stream;
     class Table { void calls(Comm world, double x, double[] a, double[] b, Object item) throws Exception { %s; } }
     """
        .formatted(String.join(";\n", calls));
  }
}
