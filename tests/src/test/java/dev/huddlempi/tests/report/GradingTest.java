package dev.huddlempi.tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.huddlempi.tests.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The example grader, and the manual's pages about it and about the report. */
class GradingTest {
  private static final Path SAMPLES = Launch.ROOT.resolve("examples/grading/submissions");

  @TempDir Path results;

  private List<String> grade(Path submissions) {
    return Launch.java(
            "-cp", "lib/trace/gson.jar", "examples/grading/Grade.java", submissions, results)
        .timeLimit(Duration.ofMinutes(5))
        .run()
        .assertSuccess()
        .lines();
  }

  private static String block(String page, String language) throws IOException {
    return Files.readString(Launch.ROOT.resolve("docs/" + page))
        .split("```" + language, 2)[1]
        .split("```", 2)[0]
        .strip();
  }

  /** The paths of all fields. Lists and the names of calls add nothing to a path. */
  private static Set<String> fields(String path, JsonElement value) {
    Set<String> paths = new TreeSet<>(Set.of(path));
    if (value instanceof JsonArray list) {
      list.forEach(item -> paths.addAll(fields(path, item)));
    } else if (value instanceof JsonObject object) {
      object
          .asMap()
          .forEach(
              (name, field) ->
                  paths.addAll(
                      fields(path.endsWith("byCall") ? path + "*" : path + "." + name, field)));
    }
    return paths;
  }

  @Test
  void theGraderFindsARaceWhoseReportHasTheManualsFields(@TempDir Path submissions)
      throws IOException {
    for (String sample : List.of("race", "does-not-compile")) {
      Path student = Files.createDirectory(submissions.resolve(sample));
      Files.copy(SAMPLES.resolve(sample).resolve("Squares.java"), student.resolve("Squares.java"));
    }
    Files.createDirectory(submissions.resolve("=1+1"));

    assertThat(grade(submissions))
        .hasSize(4)
        .contains("\"'=1+1\",\"not-started\",\"see errors.txt\"")
        .filteredOn(row -> !row.contains("1+1"))
        .isSubsetOf(block("teaching.md", "csv").lines().toList());
    JsonElement real =
        JsonParser.parseString(Files.readString(results.resolve("race/report.json")));
    assertThat(fields("", real))
        .isEqualTo(fields("", JsonParser.parseString(block("report.md", "json"))));
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void allSamplesGetTheGradesInTheManual() throws IOException {
    assertThat(grade(SAMPLES)).isEqualTo(block("teaching.md", "csv").lines().toList());
  }
}
