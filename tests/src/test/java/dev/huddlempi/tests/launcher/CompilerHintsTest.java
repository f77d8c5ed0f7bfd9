package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.huddlempi.launcher.CompilerHints;
import dev.huddlempi.tests.harness.Launch;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The JVM ignores a hint that names nothing, so a rename would cost speed in silence. */
class CompilerHintsTest {
  @Test
  void everyHintNamesAMethod() throws IOException {
    List<String> methods = new ArrayList<>();
    for (String jar :
        List.of(
            "mpi",
            "mpj",
            "huddle-api",
            "huddle-collectives",
            "huddle-shm-transport",
            "huddle-trace",
            "agrona")) {
      methods.addAll(methodsIn(Launch.ROOT.resolve("lib/" + jar + ".jar")));
    }
    for (Method method : AtomicLong.class.getDeclaredMethods()) {
      methods.add(AtomicLong.class.getName() + "::" + method.getName());
    }
    List<String> hints =
        CompilerHints.text(true)
            .lines()
            .skip(1)
            .filter(
                hint -> !hint.matches("\\w+ (java|jdk|sun|dev.huddlempi.cluster)\\.\\*::\\*( .*)?"))
            .toList();
    assertThat(hints).isNotEmpty();
    for (String hint : hints) {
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
