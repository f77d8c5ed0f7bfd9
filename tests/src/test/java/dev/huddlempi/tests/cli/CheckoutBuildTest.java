package dev.huddlempi.tests.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.RunningJob;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When {@code bin/huddle} builds, in a small checkout whose Maven copies the finished jars. */
class CheckoutBuildTest {
  private static final String MAVEN =
      """
      #!/bin/sh
      echo built >> builds
      cat >> input
      echo chatter
      [ ! -e broken ] && cp "$FINISHED"/*.jar lib/
      """;

  private Workspace checkout;

  @BeforeEach
  void makeCheckout(@TempDir Path temporary) throws IOException {
    checkout = Workspace.in(temporary);
    for (String name :
        List.of(
            "bin/huddle",
            "config/launcher.args",
            "cli/src/checkout/java/BuildIfStale.java",
            "cli/pom.xml")) {
      Files.createDirectories(checkout.resolve(name).getParent());
      Files.copy(Launch.ROOT.resolve(name), checkout.resolve(name), COPY_ATTRIBUTES);
    }
    for (String name :
        List.of(
            "pom.xml",
            "cli/src/main/Source.java",
            "compat/mpj/pom.xml",
            "compat/mpj/src/main/Source.java")) {
      checkout.write(name, "");
    }
    // A file in the way spares each build its class archives.
    checkout.write("lib/archives", "");
    assertThat(checkout.write("tools/mvn", MAVEN).toFile().setExecutable(true)).isTrue();
    Workspace.tool(
        "javac",
        checkout.write(
            "Cat.java",
            """
            class Cat {
              public static void main(String[] args) throws Exception {
                System.in.transferTo(System.out);
              }
            }
            """));
  }

  private Launch cat() {
    return checkout
        .launch("Cat")
        .through(checkout.resolve("bin/huddle"))
        .env("PATH", checkout.resolve("tools") + ":" + System.getenv("PATH"))
        .env("FINISHED", Launch.ROOT.resolve("lib"))
        .stdin("typed");
  }

  private int builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds")).size();
  }

  @Test
  void buildsOnFirstUseAndAfterAChange() throws IOException {
    Outcome first = cat().run();
    assertThat(first).isEqualTo(new Outcome(0, "typed", "huddle: building...\n"));

    cat().run().assertSuccess();
    assertThat(builds()).isEqualTo(1);

    checkout.write("compat/mpj/src/main/Source.java", "changed");
    assertThat(cat().run()).isEqualTo(first);
    Files.delete(checkout.resolve("compat/mpj/src/main/Source.java"));
    assertThat(cat().run()).isEqualTo(first);
    assertThat(builds()).isEqualTo(3);
  }

  @Test
  void twoAtOnceBuildOnce() throws IOException {
    try (RunningJob one = cat().start();
        RunningJob other = cat().start()) {
      one.finishInput(new byte[0]);
      other.finishInput(new byte[0]);

      assertThat(List.of(one.await().status(), other.await().status())).containsOnly(0);
      assertThat(builds()).isEqualTo(1);
    }
  }

  @Test
  void aFailedBuildIsShownAndRepeated() throws IOException {
    Path broken = checkout.write("broken", "");

    cat().run().assertFailure(1, "chatter", "the build failed");

    Files.delete(broken);
    assertThat(cat().run().stdout()).isEqualTo("typed");
  }
}
