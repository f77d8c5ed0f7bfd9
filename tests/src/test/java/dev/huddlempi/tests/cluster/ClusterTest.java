package dev.huddlempi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.NativeMpi;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What is particular to {@code huddle rank}. The other suites have their own tests with this tag.
 */
@Tag("cluster")
class ClusterTest {
  @ParameterizedTest
  @EnumSource
  void heatGivesTheSameBitsAsOnOneHost(NativeMpi mpi) {
    String alone = Launch.source("examples/Heat.java").run().assertSuccess().stdout();

    assertThat(
            Launch.source("examples/Heat.java").over(mpi).ranks(3).run().assertSuccess().stdout())
        .contains("mean temperature")
        .isEqualTo(alone);
  }

  @ParameterizedTest
  @CsvSource({"MPICH, 1", "OPEN_MPI, 3"})
  void aHostsRanksShareMemoryAndTheRestIsRefused(NativeMpi mpi, int ranksPerHost) {
    String argument = "it's  $HOME";

    assertThat(
            Launch.of(Hosts.class)
                .over(mpi)
                .ranks(3)
                .args("share", argument)
                .run()
                .assertSuccess()
                .lines())
        .hasSize(6)
        .containsOnly("host of " + ranksPerHost, argument);
  }

  @ParameterizedTest
  @CsvSource({
    "MPICH, throw, 1, on purpose",
    "OPEN_MPI, throw, 1, on purpose",
    "MPICH, abort, 42, with code 42",
    "OPEN_MPI, exit, 3, ''",
    "OPEN_MPI, virtual-exit, 3, ''"
  })
  void oneRanksFailureEndsTheJob(NativeMpi mpi, String way, int status, String report) {
    assertThat(
            Launch.of(Hosts.class)
                .over(mpi)
                .ranks(2)
                .args(way)
                .run()
                .assertFailure(status)
                .stderr())
        .contains(report);
  }

  @Test
  void aRankThatEndsWithoutFinalizeIsNamedAndLoggingDoesNotHideTheProgram() {
    Launch.of(Hosts.class)
        .over(NativeMpi.MPICH)
        .ranks(2)
        .env("JAVA_TOOL_OPTIONS", "-Xlog:gc")
        .args("linger")
        .run()
        .assertFailure(0, "rank 1 has ended without Finalize");
  }

  @Test
  void aLibraryWithTheStandardAbiCarriesAJob() {
    Path mpich = Path.of(System.getProperty("user.home"), ".cache/huddle-peers/mpich");
    Path library = mpich.resolve("lib/libmpi_abi.so.1");
    assumeTrue(Files.exists(library), "bench/install-peers installs an MPI with the standard ABI");
    String alone = Launch.source("examples/Heat.java").run().assertSuccess().stdout();

    Launch job =
        Launch.commandLine(mpich.resolve("bin/mpiexec"), "-n", 3, Launch.script("huddle"), "rank")
            .args("--mpi-library", library, "examples/Heat.java");

    assertThat(job.run().assertSuccess().stdout()).isEqualTo(alone);
  }

  @Test
  void aWrongLibraryIsNamed() {
    rank("--mpi-library", "/no/libmpi.so")
        .run()
        .assertFailure(1, "cannot load an MPI library as /no/libmpi.so");
    rank("--mpi-library", "libm.so.6").run().assertFailure(1, "libm.so.6 is not a library of MPI");
    rank("--trace", "run").run().assertFailure(2, "tracing needs all ranks on one host");
    Launch mismatched =
        Launch.of(Hosts.class)
            .over(NativeMpi.OPEN_MPI)
            .ranks(2)
            .options("--mpi-library", "libmpich.so.12");
    assertThat(mismatched.env("UCX_TLS", "self").run().assertFailure(1).stderr())
        .contains("finds no other rank");
  }

  private static Launch rank(Object... options) {
    return Launch.huddle("rank")
        .args(options)
        .args("-cp", Launch.location(Hosts.class), Hosts.class.getName());
  }
}
