package dev.huddlempi.launcher.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.launcher.jvm.Convention;
import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.rank.RankProcess;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobTest {
  static final class Introduce {
    public static void main(String[] args) {
      System.out.printf(
          "%d %s %s %s%n",
          RankProcess.current().orElseThrow().rank(),
          args[0],
          System.getenv("ROLE"),
          Path.of("").toAbsolutePath().getFileName());
    }
  }

  private static Program program(int ranks, String role, Path directory) {
    List<Path> path =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .toList();
    return new Program(
        ranks,
        new Program.Code(Introduce.class.getName(), path, Map.of()),
        List.of(),
        rank -> List.of("for-" + rank),
        Map.of("ROLE", role),
        directory,
        Convention.STANDARD);
  }

  @Test
  void ranksAreNumberedThroughThePrograms(@TempDir Path one, @TempDir Path other) throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    List<Program> programs = List.of(program(1, "master", one), program(2, "worker", other));

    assertThat(
            Job.run(
                new JobSpec(
                    programs,
                    new JobStreams(output, output),
                    Duration.ZERO,
                    Debugging.OFF,
                    JobExtension.NONE)))
        .isZero();

    assertThat(output.toString().lines())
        .containsExactlyInAnyOrder(
            "0 for-0 master " + one.getFileName(),
            "1 for-1 worker " + other.getFileName(),
            "2 for-2 worker " + other.getFileName());
    assertThat(RankProcess.current()).isEmpty();
  }
}
