package dev.huddlempi.launcher.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.launcher.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobDirectoryTest {
  @TempDir Path parent;

  private Path directoryWith(String name, String... files) throws IOException {
    Path directory = Files.createDirectory(parent.resolve(name));
    for (String file : files) {
      Files.createFile(directory.resolve(file));
    }
    return directory;
  }

  @Test
  void unfitParentsArePassedOver() throws Exception {
    List<Path> parents =
        List.of(parent.resolve("missing"), Files.createFile(parent.resolve("a file")), parent);

    try (JobDirectory directory = JobDirectory.create(JobDirectory.freshName(), parents, 1)) {
      assertThat(directory.path()).hasParent(parent);
    }
  }

  @Test
  void lackOfRoomIsRefusedAndLeavesNothing() {
    assertThatThrownBy(
            () -> JobDirectory.create(JobDirectory.freshName(), List.of(parent), Long.MAX_VALUE))
        .isInstanceOf(LaunchException.class)
        .hasMessageContainingAll("TMPDIR", parent + ": only ", "MiB are free");
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void onlyDeadJobsAreSwept() throws Exception {
    Path precious = directoryWith("precious", "rank-status", "segment");
    Path dead = directoryWith("huddle-0-dead", "rank-status", "segment");
    Files.createSymbolicLink(dead.resolve("link"), precious);
    Files.createSymbolicLink(parent.resolve("huddle-0-link"), precious);
    Path starting = directoryWith("huddle-0-new", "rank-status");
    Path foreign = directoryWith("huddle-notes", "rank-status", "segment");

    try (JobDirectory living = JobDirectory.create(JobDirectory.freshName(), List.of(parent), 1)) {
      living.createFile("segment");
      JobDirectory.create(JobDirectory.freshName(), List.of(parent), 1).close();

      assertThat(dead).doesNotExist();
      assertThat(List.of(precious, starting, foreign, living.path()))
          .allMatch(directory -> Files.exists(directory.resolve("rank-status")));
    }
  }
}
