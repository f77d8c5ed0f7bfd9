package dev.huddlempi.tests.launcher;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;
import dev.huddlempi.tests.harness.Launch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The job gets a small {@code /dev/shm} of its own, where Linux lets a user mount one. */
class FullSharedMemoryTest {
  private static final Path UNSHARE = Path.of("/usr/bin/unshare");
  private static final String MOUNT = "mount -t tmpfs -o size=16m tmpfs /dev/shm && exec \"$@\"";

  private static Launch withSmallSharedMemory(Object... command) {
    return Launch.commandLine(UNSHARE, "-rm", "sh", "-c", MOUNT, "sh").args(command);
  }

  @Test
  void theReportNamesTheCause() {
    assumeTrue(Files.exists(UNSHARE) && withSmallSharedMemory("true").run().status() == 0);
    Path classes = Launch.location(Filler.class);
    withSmallSharedMemory(Launch.ROOT.resolve("bin/huddle"), "run", "-np", 2, "-cp", classes)
        .args(Filler.class.getName())
        .run()
        .assertFailure(1, "/dev/shm is full", "--shm-size");
  }

  /** Takes the room that the job's segment has yet to use, as another program might. */
  public static final class Filler {
    public static void main(String[] args) {
      Mpi.run(
          world -> {
            if (world.rank() == 0) {
              fill();
            }
            world.bcast(Buf.of(new byte[1 << 22]), 0);
          });
    }

    private static void fill() {
      try (OutputStream file = Files.newOutputStream(Path.of("/dev/shm/filler"))) {
        for (int page = 0; page < 4096; page++) {
          file.write(new byte[4096]);
        }
      } catch (IOException full) {
        // This is what the test wants.
      }
    }
  }
}
