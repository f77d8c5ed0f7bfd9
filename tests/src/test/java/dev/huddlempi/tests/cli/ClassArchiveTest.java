package dev.huddlempi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import org.junit.jupiter.api.Test;

/**
 * A JVM drops an archive that does not fit in silence, so only its log shows that one is in use.
 */
class ClassArchiveTest {
  @Test
  void aRankOfASourceProgramLoadsHuddleFromTheArchive() {
    assertThat(
            Launch.source("examples/Hello.java")
                .options("-Xlog:class+load")
                .run()
                .assertSuccess()
                .stdout())
        .contains("dev.huddlempi.transport.Endpoint source: shared objects file")
        .doesNotContain("huddle-api.jar")
        .doesNotContainPattern("Lambda.* source: dev.huddlempi");
  }
}
