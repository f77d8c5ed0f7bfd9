package dev.huddlempi.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** {@code huddle scale}. */
class ScaleTest {
  @TempDir Path directory;

  private static Outcome scale(String scene, Object... options) {
    return Launch.huddle("scale")
        .args(options)
        .args("-cp", Launch.location(Planted.class), Planted.class.getName(), scene)
        .run();
  }

  @Test
  void aSerialHalfFollowsAmdahlsLaw() throws Exception {
    Path csv = directory.resolve("a.csv");
    Path plot = directory.resolve("a.svg");
    String table =
        scale("serial", "-np", "2,1", "--simulate", "ideal,cpu=0", "--csv", csv, "--plot", plot)
            .assertSuccess()
            .stdout();

    assertThat(table.replaceAll(" +", " "))
        .contains(" 1 0.800000 1.00 100% 0% 0% 0% 0%", " 2 0.600000 1.33 67% 33% 0% 0% 0%")
        .contains("grows most is bcast at Planted.java:", "0.200000 s more")
        .doesNotContain("outnumber");
    assertThat(Files.readAllLines(csv).get(2))
        .startsWith("2,0.600000000,1.3333,0.6667,0.3333,0.0000,0.0000,")
        .contains("\"bcast at Planted.java:");
    var svg = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(plot.toFile());
    assertThat(svg.getElementsByTagName("circle").getLength()).isEqualTo(2);
    assertThat(svg.getDocumentElement().getTextContent()).contains("1.3", "ideal,cpu=0");
  }

  @Test
  void workAfterTheLastCallCounts() {
    assertThat(
            scale("tail", "-np", "2", "--simulate", "ideal,cpu=0")
                .assertSuccess()
                .stdout()
                .replaceAll(" +", " "))
        .contains(" 2 0.400000 ");
  }

  @Test
  void badOptionsAreRefusedBeforeAnyRun() {
    scale("serial", "-np", "1,,4").assertFailure(2, "-np 1,,4", "such as 1,2,4,8");
    scale("serial", "--plot", "Heat.java").assertFailure(2, "must end in .svg");
    scale("serial", "--csv", directory.resolve("none/a.csv")).assertFailure(2, "no file can be");
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void realRanksBeyondTheCoresGetANoteAndAFailureEndsTheSeries() {
    int cores = Runtime.getRuntime().availableProcessors();
    assertThat(scale("serial", "-np", cores + 1).assertSuccess().stdout()).contains("outnumber");
    scale("orders", "-np", "3,4").assertFailure(1, "no such cell", "the run with -np 3 failed");
  }
}
