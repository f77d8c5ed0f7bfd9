package dev.huddlempi.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.huddlempi.tests.harness.Launch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.WheelInput;

/** What the three commands make of {@link Scenes}' conversation, which ends in a deadlock. */
class TimelineTest {
  private static Path journal;

  @BeforeAll
  static void record(@TempDir Path temporary) {
    journal = temporary;
    Launch.of(Scenes.class)
        .ranks(3)
        .options("--trace", journal)
        .args("talk")
        .run()
        .assertFailure(1, "deadlock");
  }

  @Test
  void theSummaryHasTheTrafficAndTheDeadlock() {
    String summary = Launch.huddle("trace", "summary", journal).run().assertSuccess().stdout();

    assertThat(summary).contains("The cycle: rank 0 -> rank 1 -> rank 0");
    assertThat(
            summary
                .substring(summary.lastIndexOf(" bytes\n"))
                .lines()
                .skip(1)
                .map(line -> line.strip().replaceAll(" +", " ")))
        .containsExactly("0 1 2 30", "0 2 1 8", "1 2 1 200000");
    // Rank 2 sleeps outside MPI.
    assertThat(Double.parseDouble(summary.replaceFirst("(?s).*?\n +2 +([\\d.]+) .*", "$1")))
        .isGreaterThan(0.05);
  }

  @Test
  void theExportJoinsEachReceiveToTheSendThatItMatched() {
    String text =
        Launch.huddle("trace", "export", journal, "-o", "-").run().assertSuccess().stdout();
    List<JsonObject> events =
        JsonParser.parseString(text)
            .getAsJsonObject()
            .getAsJsonArray("traceEvents")
            .asList()
            .stream()
            .map(JsonElement::getAsJsonObject)
            .toList();

    List<Long> sent = flows(events, "s", 0);
    assertThat(sent).hasSize(2);
    assertThat(flows(events, "f", 1)).containsExactly(sent.get(1), sent.get(0));
    assertThat(flows(events, "f", 2)).hasSize(1).isEqualTo(flows(events, "s", 1));
  }

  private static List<Long> flows(List<JsonObject> events, String phase, int rank) {
    return events.stream()
        .filter(
            event ->
                event.get("ph").getAsString().equals(phase)
                    && event.get("pid").getAsInt() == rank + 1)
        .map(event -> event.get("id").getAsLong())
        .toList();
  }

  @Test
  void thePageShowsArrowsDetailsAndSteps() {
    Path page =
        Path.of(Launch.huddle("trace", "view", journal).run().assertSuccess().stdout().strip());
    try (Browser browser = Browser.open(page)) {

      assertThat(ends(browser, "line")).containsExactlyInAnyOrder("0>1", "0>1", "1>2");
      assertThat(ends(browser, "path.cycle")).containsExactlyInAnyOrder("0>1", "1>0");
      assertThat(browser.text("#matrix")).contains("126 B");
      browser.find("#collectives").click();
      assertThat(browser.text("#matrix")).contains("30 B", "195.3 KiB", "8 B");

      // The deadlock takes up the end of each lane.
      WebElement canvas = browser.find("canvas");
      // Moving there may scroll the page, which hides the tip again.
      browser.await(
          () -> {
            browser
                .actions()
                .moveToElement(canvas, canvas.getSize().width / 2 - 61, 12)
                .moveByOffset(1, 0)
                .perform();
            return !browser.text("#tip").isEmpty();
          });
      assertThat(browser.text("#tip"))
          .contains(
              "rank 1: recv at Scenes.java:",
              "from rank 0, tag 9, on " + Scenes.HOSTILE_NAME,
              "had not returned");
      assertThat(browser.driver().findElements(By.tagName("b"))).isEmpty();

      double whole = browser.span();
      browser
          .actions()
          .scrollFromOrigin(
              WheelInput.ScrollOrigin.fromElement(canvas, canvas.getSize().width / 2 - 60, 0),
              0,
              -900)
          .perform();
      browser.await(() -> browser.span() < whole / 4);
      assertThat(browser.find("#tip").isDisplayed()).isFalse();
      assertThat(ends(browser, "line")).isEmpty();

      browser.find("#mode").click();
      browser.find("#forward").click();
      browser.find("#forward").click();
      browser.await(() -> ends(browser, "line").equals(List.of("0>1")));
      assertThat(browser.text("#step-calls"))
          .contains("rank 0 calls send", "sends 10 B to rank 1, tag 5");
    }
  }

  private static List<String> ends(Browser browser, String shapes) {
    String script =
        "return [...document.querySelectorAll(arguments[0])].map(e => e.dataset.from + '>' + e.dataset.to)";
    return ((List<?>) browser.driver().executeScript(script, "#arrows " + shapes))
        .stream().map(String::valueOf).toList();
  }
}
