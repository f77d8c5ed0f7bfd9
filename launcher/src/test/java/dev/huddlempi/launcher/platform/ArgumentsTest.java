package dev.huddlempi.launcher.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArgumentsTest {
  private static final String AWKWARD = "a \t\n\r\f\"'\\#@*?%&^";

  /** Prints the arguments as the stack shows them. */
  public static void main(String[] args) {
    OwnArguments.fromMainFrame().orElseThrow().forEach(word -> System.out.println(codes(word)));
  }

  private static String codes(String word) {
    return word.chars().boxed().toList().toString();
  }

  @Test
  void anyWordsPassThroughAFileAndAreFoundOnTheStack(@TempDir Path directory) throws IOException {
    Random random = new Random(1);
    List<String> words = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      words.add(
          random
              .ints(random.nextInt(6), 0, AWKWARD.length())
              .mapToObj(index -> AWKWARD.substring(index, index + 1))
              .collect(Collectors.joining()));
    }
    List<String> line = new ArrayList<>(List.of(ArgumentsTest.class.getName()));
    line.addAll(words);
    Path file = Files.write(directory.resolve("words"), ArgumentFile.encode(line));

    Process java =
        Executables.javaWithoutUserOptions(System.getProperty("java.class.path"), "@" + file)
            .start();

    assertThat(new String(java.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactlyElementsOf(words.stream().map(ArgumentsTest::codes).toList());
  }
}
