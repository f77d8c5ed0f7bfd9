package dev.huddlempi.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a job ended. Its output is read as UTF-8. */
public record Outcome(int status, String stdout, String stderr) {

  public List<String> lines() {
    return stdout.lines().toList();
  }

  /** Status 0 and nothing on standard error. */
  public Outcome assertSuccess() {
    assertThat(status).as("status of %s", this).isZero();
    assertThat(stderr).as("standard error").isEmpty();
    return this;
  }

  /** The status, and each of the texts exactly once on standard error. */
  public Outcome assertFailure(int expectedStatus, String... texts) {
    assertThat(status).as("status of %s", this).isEqualTo(expectedStatus);
    for (String text : texts) {
      assertThat(stderr).containsOnlyOnce(text);
    }
    return this;
  }

  @Override
  public String toString() {
    return "a job that printed%n%s%nand on standard error%n%s"
        .formatted(abridged(stdout), abridged(stderr));
  }

  private static String abridged(String text) {
    int half = 4000;
    return text.length() <= 2 * half
        ? text
        : text.substring(0, half) + "\n...\n" + text.substring(text.length() - half);
  }
}
