package dev.huddlempi.tests.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the corpus of wrong programs and their corrected twins. A comment above each wrong one gives
 * the flag that finds it and a part of the report, and "// named" marks each line that the report
 * must name. The profile {@code stress} runs all, and other builds a sample.
 */
class CorpusTest {
  private static final int SAMPLE_STEP = Boolean.getBoolean("stress.sweeps") ? 1 : 10;
  private static final Pattern HEADER = Pattern.compile(" *// (--check|--explore) says: (.+)");
  private static final Pattern WRONG = Pattern.compile(" *static void (\\w+)Wrong\\(.*");

  @TempDir Path directory;

  enum Api {
    HUDDLE(
        "test",
        "dev.huddlempi.tests.corpus",
        () -> Launch.of(Corpus.class),
        "InvalidArguments Leaks RequestLifeCycle BuffersInUse Messages Collectives WindowEpochs WindowConflicts Races"),
    OPEN_MPI(
        "openmpi", "programs", () -> Launch.openmpi("programs.OpenMpiMistakes"), "OpenMpiMistakes"),
    MPJ("mpj", "programs", () -> Launch.mpj("programs.MpjMistakes"), "MpjMistakes");

    final String sourceSet;
    final String packageName;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas have no state.
    final Supplier<Launch> launch;

    final String classes;

    Api(String sourceSet, String packageName, Supplier<Launch> launch, String classes) {
      this.sourceSet = sourceSet;
      this.packageName = packageName;
      this.launch = launch;
      this.classes = classes;
    }
  }

  /** Races need three ranks, and the other programs two. */
  record Pair(Api api, String name, String flag, String says, List<String> places) {
    boolean isRace() {
      return flag.equals("--explore");
    }

    Launch launch() {
      return api.launch.get().ranks(isRace() ? 3 : 2);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static List<Pair> pairs(Api... apis) throws IOException {
    List<Pair> pairs = new ArrayList<>();
    for (Api api : apis) {
      for (String className : api.classes.split(" ", -1)) {
        read(api, className, pairs);
      }
    }
    return pairs;
  }

  private static void read(Api api, String className, List<Pair> pairs) throws IOException {
    String qualified = api.packageName + "." + className;
    Path sources = Launch.ROOT.resolve("tests/src/" + api.sourceSet + "/java");
    List<String> lines = Files.readAllLines(sources.resolve(qualified.replace('.', '/') + ".java"));
    for (int i = 1; i < lines.size(); i++) {
      Matcher method = WRONG.matcher(lines.get(i));
      Matcher header = HEADER.matcher(lines.get(i - 1));
      if (method.matches()) {
        assertThat(header.matches()).as("a comment above %s", method.group()).isTrue();
        pairs.add(
            new Pair(
                api,
                qualified + "#" + method.group(1),
                header.group(1),
                header.group(2),
                new ArrayList<>()));
      } else if (lines.get(i).endsWith("// named")) {
        pairs.get(pairs.size() - 1).places.add(className + ".java:" + (i + 1));
      }
    }
  }

  static Stream<Pair> sample() throws IOException {
    List<Pair> all = pairs(Api.values());
    return IntStream.range(0, all.size())
        .filter(i -> (all.size() - 1 - i) % SAMPLE_STEP == 0)
        .mapToObj(all::get);
  }

  static Stream<Pair> sampledRaces() throws IOException {
    return sample().filter(Pair::isRace);
  }

  @Test
  void hasAHundredProgramsAndEachWrongOneMarksALine() throws IOException {
    assertThat(pairs(Api.values()))
        .hasSizeGreaterThanOrEqualTo(50)
        .allSatisfy(pair -> assertThat(pair.places).isNotEmpty());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("sample")
  void aWrongProgramIsFoundWithItsLines(Pair pair) {
    Outcome outcome =
        pair.launch().in(directory).options(pair.flag).args(pair.name + "Wrong").run();

    assertThat(outcome.status()).as("status of %s", outcome).isNotZero();
    assertThat(outcome.stderr()).contains(pair.says);
    pair.places.forEach(
        place -> assertThat(outcome.stderr()).containsPattern(Pattern.quote(place) + "\\b"));
  }

  /** Races do not share a job, because their numbers of orders would multiply. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("sampledRaces")
  void aCorrectedRaceIsNotAccused(Pair pair) {
    assertPassesEveryOrder(List.of(pair));
  }

  @ParameterizedTest
  @EnumSource
  void noOtherCorrectedProgramIsAccused(Api api) throws IOException {
    assertPassesEveryOrder(pairs(api).stream().filter(pair -> !pair.isRace()).toList());
  }

  private void assertPassesEveryOrder(List<Pair> pairs) {
    Object[] programs = pairs.stream().map(pair -> pair.name + "Right").toArray();
    Outcome outcome = pairs.get(0).launch().in(directory).options("--explore").args(programs).run();

    assertThat(outcome.status()).as("status of %s", outcome).isZero();
    assertThat(outcome.stderr()).contains("no failure", "which is all of them");
  }
}
