package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Mpi;
import dev.huddlempi.tests.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No way of starting a job ignores a {@code -Dhuddle.*} property. */
class JobPropertiesTest {
  private static final String PATH =
      Launch.path(Launch.ROOT.resolve("lib/huddle-api.jar"), Launch.location(Sleeper.class));

  /** Sleeps if it has an argument. */
  public static final class Sleeper {
    private Sleeper() {}

    public static void main(String[] args) throws InterruptedException {
      Mpi.run(world -> System.out.println(world.size() + " " + System.getProperty("huddle.check")));
      Thread.sleep(args.length > 0 ? Long.MAX_VALUE : 0);
    }
  }

  private static Launch start(String way, String options) {
    Launch launch = way.equals("java") ? Launch.java() : Launch.huddle((Object[]) way.split(" "));
    return launch.args((Object[]) options.split(" ")).args("-cp", PATH, Sleeper.class.getName());
  }

  @ParameterizedTest
  @CsvSource({
    "java, -Dhuddle.trace=run1, huddle run --trace",
    "java, -Dhuddle.chek=true, no such property",
    "java, -Dhuddle.check=yes, true or false",
    "java, -Dhuddle.rank=1, only Huddle sets",
    "run -np 2, -Dhuddle.np=3, makes it 2",
    "mpirun -np 1 java, -Dhuddle.threads=true, huddle run --threads",
    "rank, -Dhuddle.timeout=5, on one host"
  })
  void whatCannotTakeEffectIsRefusedByName(String way, String option, String reason) {
    start(way, option).run().assertFailure(1, option, reason);
  }

  @ParameterizedTest
  @CsvSource({"java", "run", "mpirun -np 1 java"})
  void theTimeLimitAndTheCheckHoldEverywhere(String way) {
    start(way, "-Dhuddle.np=1 -Dhuddle.timeout=1 -Dhuddle.check=true -Dhuddle.seed=7")
        .args("sleep")
        .run()
        .assertFailure(124, "not ended after 1 s", "rank 0: ", "ran with --check --seed 7");
  }

  @Test
  void aScriptPassesTheCheckOnAndCannotSetTheTimeLimit(@TempDir Path directory) throws IOException {
    Path script = directory.resolve("start");
    Files.writeString(
        script,
        "#!/bin/sh\nexec \"$JAVA_HOME/bin/java\" \"$@\" -cp '%s' '%s'\n"
            .formatted(PATH, Sleeper.class.getName()));
    assertThat(script.toFile().setExecutable(true)).isTrue();

    assertThat(Launch.huddle("mpirun", "--check", "-np", 1, script).run().lines())
        .containsExactly("1 true");
    Launch.huddle("mpirun", "-np", 1, script, "-Dhuddle.timeout=9")
        .run()
        .assertFailure(1, "-Dhuddle.timeout=9", "cannot see");
  }
}
