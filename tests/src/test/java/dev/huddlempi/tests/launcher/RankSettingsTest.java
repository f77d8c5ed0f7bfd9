package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.OperatingSystemMXBean;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RankSettingsTest {
  private static Launch settings() {
    return Launch.of(Scenarios.class).args("settings");
  }

  @Test
  void ranksKnowTheirPlaceAndHaveTheDefaults() {
    assertThat(settings().ranks(2).options("-Dtext=a $b 'c'").run().assertSuccess().lines())
        .contains("place 0 of 2", "place 1 of 2", "local 0", "local 1", "text a $b 'c'")
        .contains("unchecked null", "agrona null", "collector MarkSweepCompact", "picocli null");
  }

  @Test
  void defaultsYieldToTheCommandLine() {
    Launch launch = settings().ranks(4).options("-XX:+UseG1GC", "-Xmx64m");

    assertThat(launch.run().assertSuccess().lines())
        .contains("heap 3 " + (64 << 20), "collector G1 Old Generation");
  }

  @Test
  void defaultsYieldToTheEnvironment() {
    String options = "-XX:+UseG1GC";
    Outcome outcome = settings().env("JAVA_TOOL_OPTIONS", options).run();

    assertThat(outcome.status()).isZero();
    assertThat(outcome.lines()).contains("collector G1 Old Generation");
  }

  @Test
  void theHeapsFitTheMachineTogetherAndRankZeroHasAQuarter() {
    long memory =
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
    List<Long> heaps =
        settings().ranks(7).run().assertSuccess().lines().stream()
            .filter(line -> line.startsWith("heap "))
            .sorted()
            .map(line -> Long.valueOf(line.split(" ", -1)[2]))
            .toList();

    assertThat(heaps).hasSize(7);
    assertThat(heaps.stream().mapToLong(Long::longValue).sum()).isLessThan(memory);
    assertThat(heaps.get(0)).isGreaterThan(heaps.get(1) * 2);
  }

  @Test
  void aClassPathMayBeLongerThanACommandLine(@TempDir Path parent) throws IOException {
    Workspace work = Workspace.in(parent);
    work.write("Main.java", "class Main { public static void main(String[] args) {} }");
    Workspace.tool("javac", work.resolve("Main.java"));
    Workspace.tool("jar", "cf", work.resolve("main.jar"), "-C", work.directory(), "Main.class");
    Path jars = Files.createDirectory(work.resolve("a \"b\" \\ c"));
    for (int i = 0; i < 700; i++) {
      Files.copy(work.resolve("main.jar"), jars.resolve("x".repeat(200) + i + ".jar"));
    }

    work.launch("Main").ranks(1).options("-cp", jars + "/*").run().assertSuccess();
  }
}
