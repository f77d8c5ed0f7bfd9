package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiFile;
import dev.huddlempi.MpiFile.Mode;
import java.nio.file.Path;

/** Jobs on a file that the test has prepared: the mishap, then the path. */
public final class FileMishaps {
  private FileMishaps() {}

  public static void main(String[] args) {
    Path path = Path.of(args[1]);
    Mpi.run(
        world -> {
          switch (args[0]) {
            case "full" -> fullDisk(world, path);
            case "protected" -> protectedFile(world, path);
            case "absent-rank" -> absentRank(world, path);
            default -> throw new IllegalArgumentException(args[0]);
          }
        });
  }

  private static void fullDisk(Comm world, Path path) {
    try (MpiFile file = MpiFile.open(world, path, Mode.WRITE_ONLY)) {
      Buf severalRounds = Buf.of(new long[400_000]);
      if (world.rank() == 1) {
        assertFails(
            ErrorClass.NO_SPACE, () -> file.write(severalRounds), "write at FileMishaps.java:");
      }
      assertFails(
          ErrorClass.NO_SPACE,
          () -> file.writeOrdered(world.rank() == 1 ? severalRounds : Buf.EMPTY),
          "rank 1: ");
      TestFiles.takeTurns(world, file, 0, Datatype.LONG);
      assertFails(ErrorClass.NO_SPACE, () -> file.writeAll(severalRounds), path.toString());
    }
  }

  private static void protectedFile(Comm world, Path path) {
    assertFails(ErrorClass.ACCESS, () -> MpiFile.open(world, path, Mode.READ_WRITE), "permission");
    assertFails(ErrorClass.ACCESS, () -> MpiFile.open(world, path, Mode.CREATE, Mode.WRITE_ONLY));
    try (MpiFile file = MpiFile.open(world, path, Mode.READ_ONLY)) {
      assertThat(file.readAll(Buf.of(new byte[9])).bytes()).isEqualTo(4);
    }
  }

  private static void absentRank(Comm world, Path path) {
    MpiFile file = MpiFile.open(world, path, Mode.CREATE, Mode.WRITE_ONLY);
    if (world.rank() == 0) {
      file.writeAll(Buf.EMPTY);
    }
    world.barrier();
  }
}
