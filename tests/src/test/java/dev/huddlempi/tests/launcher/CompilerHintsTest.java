package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.launcher.CompilerHints;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

/** The JVM ignores a hint that names nothing, so a rename would cost speed in silence. */
class CompilerHintsTest {
  @Test
  void everyHintNamesAMethod() throws ClassNotFoundException {
    for (String hint : CompilerHints.NOT_INLINED) {
      String[] parts = hint.split("::");
      assertThat(Class.forName(parts[0], false, getClass().getClassLoader()).getDeclaredMethods())
          .as(hint)
          .extracting(Method::getName)
          .anyMatch(name -> name.matches(parts[1].replace("*", ".*")));
    }
  }
}
