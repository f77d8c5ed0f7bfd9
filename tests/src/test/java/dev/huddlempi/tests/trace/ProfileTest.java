package dev.huddlempi.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.huddlempi.tests.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** What the summary and the page say of {@link Planted}'s programs. */
class ProfileTest {
  private static final Map<String, String> CAUSES =
      Map.of(
          "uneven", "Uneven work",
          "serial", "Serial work",
          "chain", "A chain of blocking calls",
          "tiny", "Many tiny messages");

  private static final Map<String, String> SUMMARIES = new LinkedHashMap<>();
  private static Path journals;

  @BeforeAll
  static void record(@TempDir Path temporary) {
    journals = temporary;
    CAUSES.keySet().parallelStream()
        .forEach(
            scene ->
                Launch.of(Planted.class)
                    .ranks(scene.equals("tiny") || scene.equals("serial") ? 2 : 3)
                    .options("--simulate", "ethernet,cpu=0", "--trace", journals.resolve(scene))
                    .args(scene, 600)
                    .run()
                    .assertSuccess());
    CAUSES.keySet().forEach(scene -> SUMMARIES.put(scene, read("summary", scene)));
  }

  private static String read(String task, String scene) {
    return Launch.huddle("trace", task, journals.resolve(scene)).run().assertSuccess().stdout();
  }

  private static Path page(String scene) {
    return Path.of(read("view", scene).strip());
  }

  /** The place of the line that ends in this comment. */
  private static String lineOf(String comment) throws IOException {
    List<String> lines =
        Files.readAllLines(
            Launch.ROOT.resolve("tests/src/test/java/dev/huddlempi/tests/trace/Planted.java"));
    return "Planted.java:"
        + IntStream.rangeClosed(1, lines.size())
            .filter(number -> lines.get(number - 1).endsWith("// " + comment))
            .findFirst()
            .orElseThrow();
  }

  @Test
  void theSummaryBeginsWithTheCauseAndItsLine() throws IOException {
    for (String scene : CAUSES.keySet()) {
      assertThat(SUMMARIES.get(scene).lines().toList().get(1))
          .startsWith(CAUSES.get(scene))
          .contains(lineOf(scene));
    }
  }

  @Test
  void theTablesHaveTheTimesWorkedOutByHand() throws IOException {
    // In each of 5 steps, rank 2 works for 90 ms and the others for 30 ms.
    assertThat(SUMMARIES.get("uneven").replaceAll(" +", " "))
        .containsPattern("\n 0 0.150000 0.30\\d+ 66.\\d% 8 0.150000 0.30\\d+ ")
        .containsPattern("\n 2 0.450000 .* slowest\n")
        .containsPattern(" 0.60\\d+ 15 from sum at " + lineOf("caller"))
        .containsPattern(" 1.35\\d+ 0.60\\d+ 15 0.450\\d+ \\d solve <b>")
        .containsPattern("\n 2 1 0.300\\d+ \\d allreduce at " + lineOf("uneven"))
        .containsPattern(" 0.450000 99.\\d% computing before allreduce");
    assertThat(SUMMARIES.get("serial")).containsPattern("\n +0 +1 +\\d +10\\d\\d\n");
  }

  @Test
  void thePageNamesTheCauseKeepsProportionsAndWorksOnAPhone() throws IOException {
    Path uneven = page("uneven");
    try (Browser browser = Browser.open(uneven)) {
      for (String scene : List.of("serial", "chain", "tiny", "uneven")) {
        browser.show(scene.equals("uneven") ? uneven : page(scene));
        assertThat(browser.text("#findings li"))
            .startsWith(CAUSES.get(scene))
            .contains(lineOf(scene));
        if (scene.equals("tiny")) {
          assertThat(browser.text("#range")).contains(" of 1,200 messages");
          assertThat(browser.driver().findElements(By.cssSelector("line[data-from='0']")))
              .isNotEmpty()
              .hasSameSizeAs(browser.driver().findElements(By.cssSelector("line[data-from='1']")));
        }
      }
      assertThat(browser.text("#profile")).contains("solve <b>", "slowest");
      // The seven calls of rank 2 take 0.2% of its time, and each is much narrower than a pixel.
      assertThat(paintedShareOfLastLane(browser)).isCloseTo(0.002, within(0.002));

      double whole = browser.span();
      browser.actions().sendKeys("+nnj").perform();
      browser.await(() -> browser.span() < whole);
      assertThat(browser.text("#selected")).contains("rank 1:", "called from sum");
      browser.actions().sendKeys(Keys.ESCAPE, "0").perform();
      browser.await(() -> browser.span() == whole);

      browser.becomePhone();
      browser.show(uneven);
      assertThat(browser.evaluate("return document.documentElement.scrollWidth")).isEqualTo("390");
      assertThat(browser.find("body").getCssValue("background-color")).contains("20, 23, 30");
      int y =
          Integer.parseInt(
              browser.evaluate(
                  "chart.scrollIntoView(); return Math.round(chart.getBoundingClientRect().top) + 75"));
      browser.touch("touchStart", y, 125);
      browser.touch("touchEnd", y);
      browser.await(() -> browser.text("#selected").contains("rank 0: allreduce"));
      browser.touch("touchStart", y, 200, 240);
      browser.touch("touchMove", y, 170, 270);
      browser.touch("touchMove", y, 140, 300);
      browser.touch("touchEnd", y);
      browser.await(() -> browser.span() < whole / 3);
    }
  }

  /** How much of the last lane's bar has the colour of collectives, by its red channel. */
  private static double paintedShareOfLastLane(Browser browser) {
    return Double.parseDouble(
        browser.evaluate(
            """
            const canvas = document.querySelector('canvas');
            const width = canvas.width - 92;
            const { data } = canvas.getContext('2d').getImageData(80, canvas.height - 45, width, 26);
            let sum = 0;
            for (let i = 0; i < data.length; i += 4) sum += (0xec - data[i]) / (0xec - 0x1d);
            return sum / width / 26;
            """));
  }

  @Test
  void aFailureIsExplainedAndStepsHaveAPossibleOrder() {
    Launch.of(Planted.class)
        .ranks(3)
        .options("--trace", journals.resolve("orders"))
        .args("orders")
        .run()
        .assertFailure(1, "no such cell");
    Path page = page("orders");
    try (Browser browser = Browser.open(page)) {
      assertThat(browser.text("#report"))
          .contains("Rank 1 failed first", "<b>no such cell", "Planted.java:");
      assertThat(browser.text("#legend")).contains("cut short").doesNotContain("did not return");
      assertThat(browser.text("#matrix")).contains("2.9");

      browser.actions().sendKeys("s").perform();
      String all =
          browser.evaluate(
              """
              const steps = [];
              for (let i = 0; i < 25; i++, forward.click()) steps.push(document.getElementById('step-calls').innerText);
              return steps.join('|');
              """);
      List<String> steps = List.of(all.split("\\|"));
      assertThat(first(steps, "rank 0 finishes ssend"))
          .isEqualTo(first(steps, "rank 1 calls recv"));
      assertThat(steps.get(first(steps, "rank 0 finishes await")))
          .contains("rank 1 calls recv", "completes the send of 4 B to rank 1, tag 2");
      assertThat(first(steps, "rank 1 calls send"))
          .isGreaterThan(first(steps, "rank 0 finishes await"));
      assertThat(first(steps, "rank 0 calls barrier"))
          .isLessThan(first(steps, "rank 2 calls barrier"));
      assertThat(first(steps, "rank 0 calls bcast"))
          .isGreaterThan(first(steps, "rank 2 calls barrier"));
      assertThat(all).contains("root is rank 2 (0 in this communicator)");
    }
  }

  private static int first(List<String> steps, String text) {
    assertThat(steps).anyMatch(step -> step.contains(text), text);
    return (int) steps.stream().takeWhile(step -> !step.contains(text)).count();
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void aMillionCallsAreDrawnWithFewShapes() {
    Launch.of(Planted.class)
        .ranks(2)
        .options("--trace", journals.resolve("million"))
        .args("tiny", 500_000)
        .run()
        .assertSuccess();
    try (Browser browser = Browser.open(page("million"))) {
      String medianMillis =
          browser.evaluate(
              """
              const times = [];
              for (let i = 0; i < 21; i++) {
                const start = performance.now();
                document.getElementById(i % 2 ? 'fit' : 'zoom-in').click();
                await new Promise(requestAnimationFrame);
                times.push(performance.now() - start);
              }
              return times.sort((a, b) => a - b)[10];
              """);
      System.out.println("milliseconds for a frame of a million calls: " + medianMillis);
      assertThat(browser.text("#facts")).contains("1,000,004 calls");
      assertThat(browser.driver().findElements(By.cssSelector("#arrows line")))
          .hasSizeBetween(100, 1000);
    }
  }
}
