package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.LINUX;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.RunningJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The harness checks every job for ranks and files; these tests add the ranks' children. */
@EnabledOnOs(LINUX)
class CleanUpTest {
  private static final int RANKS = 3;

  private record Pids(long rank, long child) {}

  private static RunningJob linger(String phase) {
    return Launch.of(Scenarios.class).ranks(RANKS).args("linger", phase).start();
  }

  /** In rank order, once all ranks are up. */
  private static List<Pids> pids(RunningJob job) {
    return job.awaitOutput(output -> output.endsWith("\n") && output.lines().count() == RANKS)
        .lines()
        .sorted()
        .map(line -> line.split(" "))
        .map(words -> new Pids(Long.parseLong(words[2]), Long.parseLong(words[3])))
        .toList();
  }

  private static void signal(String name, List<Long> pids) throws Exception {
    List<String> command = new ArrayList<>(List.of("sh", "-c", "kill -s \"$@\"", "sh", name));
    pids.forEach(pid -> command.add(pid.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
  }

  private static void assertEnds(long pid) {
    // A zombie has no command.
    boolean ended =
        RunningJob.waitUntil(
            () -> ProcessHandle.of(pid).flatMap(process -> process.info().command()).isEmpty(),
            Instant.now().plusSeconds(10));
    assertThat(ended).as("process %d has ended", pid).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "TERM, running, 143",
    "KILL, before-init, 137",
    "KILL, running, 137",
    "KILL, after-finalize, 137"
  })
  void nothingOutlivesASignalledLauncher(String signal, String phase, int status) throws Exception {
    try (RunningJob job = linger(phase)) {
      List<Pids> pids = pids(job);
      assertThat(job.ranks()).hasSize(RANKS);
      signal(signal, List.of(job.launcher().pid()));

      Outcome outcome = job.await();
      assertThat(outcome.status()).isEqualTo(status);
      assertThat(outcome.stderr()).isEmpty();
      pids.forEach(each -> assertEnds(each.child()));
    }
  }

  @ParameterizedTest
  @CsvSource({"KILL, 9", "TERM, 15"})
  void aKilledRankIsNamedAndItsChildEnded(String signal, int number) throws Exception {
    try (RunningJob job = linger("running")) {
      List<Pids> pids = pids(job);
      signal("STOP", List.of(pids.get(0).rank()));
      signal(signal, List.of(pids.get(2).rank()));

      job.await().assertFailure(1, "rank 2 was killed by signal " + number + " (SIG" + signal);
      pids.forEach(each -> assertEnds(each.child()));
    }
  }

  @Test
  void aChildThatHoldsTheOutputEndsWithASuccessfulJob() {
    Outcome outcome = Launch.of(Scenarios.class).args("leave-child").run().assertSuccess();

    assertEnds(Long.parseLong(outcome.stdout().strip().substring("child ".length())));
  }

  @Test
  void theNextLaunchSweepsAJobThatWasKilledWholeAndSparesALivingOne() throws Exception {
    try (RunningJob living = linger("running");
        RunningJob doomed = linger("running")) {
      pids(living);
      List<Long> all = new ArrayList<>(List.of(doomed.launcher().pid()));
      pids(doomed).forEach(each -> all.addAll(List.of(each.rank(), each.child())));
      assertPrivate(doomed.directories().get(0));
      signal("STOP", all);
      signal("KILL", all);
      all.forEach(CleanUpTest::assertEnds);

      Launch.of(Scenarios.class).args("unended").run().assertSuccess();

      assertThat(doomed.directories()).isEmpty();
      assertThat(living.directories()).hasSize(1);
      assertThat(living.ranks()).hasSize(RANKS);
    }
  }

  private static void assertPrivate(Path directory) throws IOException {
    assertThat(mode(directory)).isEqualTo("rwx------");
    try (Stream<Path> files = Files.list(directory)) {
      List<Path> regular = files.filter(Files::isRegularFile).toList();
      assertThat(regular).isNotEmpty();
      for (Path file : regular) {
        assertThat(mode(file)).as("mode of %s", file).isEqualTo("rw-------");
      }
    }
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
