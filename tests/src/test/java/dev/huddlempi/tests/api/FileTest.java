package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.NativeMpi;
import dev.huddlempi.tests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FileTest {
  private static final List<Class<?>> CHECKS =
      List.of(FileViewChecks.class, FileSharingChecks.class, FileErrorChecks.class);

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"1, false", "3, true", "4, false", "7, false"})
  void everyCheckPassesAndLeavesNoFile(int ranks, boolean messagesOnly) {
    check(Launch.of(Checklist.class), ranks, messagesOnly);
  }

  @Tag("cluster")
  @ParameterizedTest
  @EnumSource
  void everyCheckPassesOverANativeMpi(NativeMpi mpi) {
    check(Launch.of(Checklist.class).over(mpi), 3, false);
  }

  private void check(Launch launch, int ranks, boolean messagesOnly) {
    Outcome outcome =
        launch
            .ranks(ranks)
            .in(directory)
            .options("-XX:TieredStopAtLevel=1", "-Dhuddle.messagesOnly=" + messagesOnly)
            .args(CHECKS.stream().map(Class::getName).toArray())
            .run();

    assertThat(outcome.assertSuccess().lines())
        .containsExactlyElementsOf(
            CHECKS.stream()
                .flatMap(type -> Checklist.checksOf(type, ranks).stream())
                .map(check -> "passed " + check.getName())
                .toList());
    assertThat(directory).isEmptyDirectory();
  }

  private static Launch mishap(String name, Path file) {
    return Launch.of(FileMishaps.class).ranks(3).args(name, file);
  }

  @Test
  void aFullDiskFailsAtTheRanksConcerned() {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.isWritable(full), "this system has no /dev/full to stand for a full disk");
    mishap("full", full).run().assertSuccess();
  }

  @Test
  void aFileWithoutWritePermissionOpensOnlyForReading() throws IOException {
    Path file = Files.writeString(directory.resolve("kept"), "kept");
    assertThat(file.toFile().setReadOnly()).isTrue();
    Launch launch = mishap("protected", file);
    if (Files.isWritable(file)) {
      // Root may write to any file, so the job gives up that capability.
      List<String> words =
          new ArrayList<>(List.of("/usr/bin/setpriv", "--bounding-set=-dac_override"));
      assumeTrue(
          Files.isExecutable(Path.of(words.get(0))), "root needs setpriv to be refused a file");
      words.addAll(launch.command().command());
      launch = Launch.commandLine(words.toArray());
    }
    launch.run().assertSuccess();
    assertThat(file).hasContent("kept");
  }

  @Test
  void aDeadlockNamesTheFile() {
    Path file = directory.resolve("stuck.bin");
    mishap("absent-rank", file)
        .run()
        .assertFailure(1, "rank 0: writeAll at FileMishaps.java:", "the file \"" + file + "\"");
  }
}
