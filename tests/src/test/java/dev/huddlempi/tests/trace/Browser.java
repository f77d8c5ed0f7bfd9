package dev.huddlempi.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.huddlempi.tests.harness.RunningJob;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BooleanSupplier;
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
    driver.get(page.toUri().toString());
    return new Browser(driver);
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
