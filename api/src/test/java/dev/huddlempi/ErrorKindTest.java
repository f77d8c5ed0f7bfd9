package dev.huddlempi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.runtime.error.ErrorKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ErrorKindTest {
  /** The runtime finds both the exception and its class by name, which no compiler checks. */
  @ParameterizedTest
  @EnumSource
  void everyErrorOfTheRuntimeIsAnMpiExceptionOfItsClass(ErrorKind kind) {
    Throwable cause = new IllegalStateException();
    assertThat(kind.error("fails.", cause))
        .hasMessageEndingWith(" fails.")
        .hasCause(cause)
        .isInstanceOfSatisfying(
            MpiException.class, error -> assertThat(error.errorClass()).hasToString(kind.name()));
  }
}
