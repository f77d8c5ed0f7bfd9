package dev.huddlempi.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The summary that an earlier release printed for a journal. Today's has more tables and columns.
 */
public final class OldSummary {
  private OldSummary() {}

  /**
   * The first line is the same, and each row's figures are in one of today's rows, in their order.
   */
  public static void assertAllShownIn(String summary, Path old) throws IOException {
    List<String> lines = Files.readAllLines(old);
    assertThat(summary).startsWith(lines.get(0));
    List<String> rows =
        lines.stream().map(String::strip).filter(line -> line.matches("\\d.*")).toList();
    assertThat(rows).hasSizeGreaterThan(10);
    for (String row : rows) {
      String cells =
          Stream.of(row.split(" +")).map(Pattern::quote).collect(Collectors.joining(" (.* )?"));
      assertThat(summary).containsPattern("(?m) " + cells + "( |$)");
    }
  }
}
