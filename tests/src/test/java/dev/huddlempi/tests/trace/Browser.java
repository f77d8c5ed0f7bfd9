package dev.huddlempi.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.huddlempi.tests.harness.RunningJob;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** A headless Chromium with one page. Both programs are named, so Selenium downloads neither. */
record Browser(ChromeDriver driver) implements AutoCloseable {
  static Browser open(Path page) {
    Optional<File> chromium = onPath("chromium");
    Optional<File> chromedriver = onPath("chromedriver");
    assumeTrue(
        chromium.isPresent() && chromedriver.isPresent(),
        "chromium and chromedriver are not both on the PATH");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.get())
            .addArguments(
                "--headless",
                "--window-size=1200,800",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run")
            .addArguments(
                "--disable-background-networking", "--disable-component-update", "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    ChromeDriver driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.get()).build(),
            options);
    Browser browser = new Browser(driver);
    browser.show(page);
    return browser;
  }

  /** Opens a timeline, and waits until it has been drawn. */
  void show(Path page) {
    driver.get(page.toUri().toString());
    await(() -> !text("#range").isEmpty());
  }

  /** The length of time in view. */
  double span() {
    return Double.parseDouble(find("#range").getDomAttribute("data-span"));
  }

  String evaluate(String script) {
    return String.valueOf(driver.executeScript(script));
  }

  /** From now on, the screen is narrow and dark, and takes touches. */
  void becomePhone() {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 844, "deviceScaleFactor", 2, "mobile", true));
    driver.executeCdpCommand(
        "Emulation.setTouchEmulationEnabled", Map.of("enabled", true, "maxTouchPoints", 2));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
  }

  /** One touch event, with a finger at each of these places along a row. */
  void touch(String type, int y, int... xs) {
    List<Map<String, Integer>> fingers =
        IntStream.range(0, xs.length).mapToObj(i -> Map.of("id", i, "x", xs[i], "y", y)).toList();
    driver.executeCdpCommand(
        "Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", fingers));
  }

  private static Optional<File> onPath(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> new File(directory, name))
        .filter(File::canExecute)
        .findFirst();
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  String text(String selector) {
    return find(selector).getText();
  }

  Actions actions() {
    return new Actions(driver);
  }

  void await(BooleanSupplier condition) {
    assertThat(RunningJob.waitUntil(condition, Instant.now().plusSeconds(30)))
        .as("the page came to a state")
        .isTrue();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
