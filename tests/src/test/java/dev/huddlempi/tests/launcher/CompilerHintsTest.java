package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.huddlempi.launcher.jvm.CompilerHints;
import dev.huddlempi.tests.harness.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * The JVM ignores a hint that names nothing, so a rename would cost speed in silence. One that
 * names other code could slow the program.
 */
class CompilerHintsTest {
  @Test
  void everyHintNamesAMethodOfHuddle() throws IOException {
    List<String> methods = new ArrayList<>();
    for (String jar :
        List.of(
            "mpi",
            "mpj",
            "huddle-dialect",
            "huddle-api",
            "huddle-runtime",
            "huddle-collectives",
            "huddle-shm-transport",
            "huddle-trace",
            "huddle-agrona")) {
      methods.addAll(methodsIn(Launch.ROOT.resolve("lib/" + jar + ".jar")));
    }
    List<String> hints = CompilerHints.text(false).lines().skip(1).toList();
    assertThat(hints).isNotEmpty();
    for (String hint : hints) {
      assertThat(hint).matches("\\w+ (mpi|dev\\.huddlempi)\\..*");
      Pattern pattern = Pattern.compile(Pattern.quote(hint.split(" ")[1]).replace("*", "\\E.*\\Q"));
      assertThat(methods.stream().anyMatch(pattern.asMatchPredicate())).as(hint).isTrue();
    }
  }

  private static List<String> methodsIn(Path path) throws IOException {
    try (JarFile jar = new JarFile(path.toFile())) {
      return new ClassFileImporter()
          .importJar(jar).stream()
              .flatMap(type -> type.getCodeUnits().stream())
              .map(unit -> unit.getOwner().getName() + "::" + unit.getName())
              .toList();
    }
  }
}
