package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import org.junit.jupiter.api.Test;

class RankSettingsTest {
  private static Launch settings() {
    return Launch.of(Scenarios.class).args("settings");
  }

  @Test
  void ranksKnowTheirPlaceAndHaveTheDefaults() {
    assertThat(settings().ranks(2).options("-Dtext=a $b 'c'").run().assertSuccess().lines())
        .contains("place 0 of 2", "place 1 of 2", "local 0", "local 1", "text a $b 'c'")
        .contains("unchecked true", "collector MarkSweepCompact", "picocli null");
  }

  @Test
  void defaultsYieldToTheCommandLine() {
    Launch launch = settings().options("-XX:+UseG1GC", "-Dagrona.disable.bounds.checks=false");

    assertThat(launch.run().assertSuccess().lines())
        .contains("unchecked false", "collector G1 Old Generation");
  }

  @Test
  void defaultsYieldToTheEnvironment() {
    String options = "-XX:+UseG1GC -Dagrona.disable.bounds.checks=false";
    Outcome outcome = settings().env("JAVA_TOOL_OPTIONS", options).run();

    assertThat(outcome.status()).isZero();
    assertThat(outcome.lines()).contains("unchecked false", "collector G1 Old Generation");
  }
}
