package dev.huddlempi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
  private static final String ECHO =
      """
      class Echo {
        public static void main(String[] args) {
          System.out.println(java.util.List.of(args));
        }
      }
      """;

  private Workspace work;

  @BeforeEach
  void makeWorkspace(@TempDir Path temporary) throws IOException {
    work = Workspace.in(temporary);
  }

  private static void assertPrints(Launch launch, String... lines) {
    assertThat(launch.run().assertSuccess().lines()).containsExactlyInAnyOrder(lines);
  }

  /** At this size a rank's heap limit is close to a JVM's usual first heap, on any machine. */
  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void thirtyThreeRanksPrintNothingButTheProgramsLines() {
    Outcome outcome =
        Launch.huddle("run", "-n", 33, Launch.ROOT.resolve("examples/Hello.java"))
            .run()
            .assertSuccess();

    assertThat(outcome.lines()).hasSize(33).allMatch(line -> line.startsWith("Hello"));
  }

  @Test
  void wordsAfterTheProgramAreItsOwn() throws IOException {
    Workspace.tool("javac", work.write("Echo.java", ECHO));
    work.write("file", "expanded");
    Object[] words = {"--", "-np", "9", "@file", "", "a b", "\"q\"", "*", "${x}", "-h", "-jar"};

    Launch launch = work.launch("--add-opens", "java.base/java.lang=ALL-UNNAMED", "-ea", "Echo");
    assertPrints(launch.args(words), List.of(words).toString());
  }

  @Test
  void classesAreFoundAsJavaFindsThem() throws IOException {
    Path classes = work.resolve("classes");
    Workspace.tool("javac", "-d", classes, work.write("Echo.java", "package a.b;" + ECHO));
    Path library = Files.createDirectory(work.resolve("lib")).resolve("echo.jar");
    Workspace.tool("jar", "cf", library, "-C", classes, ".");
    Path manifest = work.write("manifest", "Main-Class: a.b.Echo\nClass-Path: lib/echo.jar\n");
    Workspace.tool("jar", "cfm", work.resolve("app.jar"), manifest);

    assertPrints(work.launch("-cp", "missing:lib/*", "a.b.Echo", "1"), "[1]");
    assertPrints(work.launch("a/b/Echo", "2").env("CLASSPATH", "classes"), "[2]");
    assertPrints(work.launch("-jar", "app.jar", "-cp", "3").ranks(2), "[-cp, 3]", "[-cp, 3]");
    work.launch("-jar", "lib/echo.jar").run().assertFailure(1, "has no Main-Class");
  }

  @Test
  void aSourceFileBringsTheSourcesThatItUsesAndWritesNothing() throws IOException {
    work.write(
        "src/app/Main.java",
        """
        \ufeffpackage app;
        class First {}
        public class Main {
          public static void main(String[] args) throws Exception {
            int resource = Main.class.getResourceAsStream("data").read();
            System.out.println(Sibling.TEXT.length() + " " + util.Far.number() + " " + resource);
          }
        }
        """
            .replace("\n", "\r\n"));
    work.write(
        "src/app/Sibling.java", "package app; class Sibling { static String TEXT = \"é\"; }");
    work.write("src/app/Unused.java", "not Java");
    work.write("src/app/data", "A");
    String far =
        "package util; /* é */ public class Far { public static int number() {return 7;} }";
    Files.writeString(work.write("src/util/Far.java", ""), far, StandardCharsets.ISO_8859_1);
    List<Path> before = work.files();

    assertPrints(work.launch("src/app/Main.java"), "1 7 65");
    assertPrints(Launch.source("Main.java").in(work.resolve("src/app")), "1 7 65");
    assertThat(work.files()).isEqualTo(before);
  }

  @Test
  void aStringInAnotherEncodingIsRefusedWithItsLine() throws IOException {
    String source = "class Old {\n public static void main(String[] a) { \"é\".length(); } }";
    Files.writeString(work.write("Old.java", ""), source, StandardCharsets.ISO_8859_1);
    work.launch("Old.java").run().assertFailure(1, "Old.java:2", "not UTF-8");
    String meant = source.replace("é", "\\" + "ufffd") + " // é";
    Files.writeString(work.write("Old.java", ""), meant, StandardCharsets.ISO_8859_1);
    work.launch("Old.java").run().assertSuccess();
  }

  @Test
  void aSourceFileNeedNotBeNamedOrPlacedAfterItsClass() throws IOException {
    work.write("Echo.java", "package lab.one;" + ECHO);
    work.write(
        "exercise-1.java",
        """
        package lab.one;
        public class Start { public static void main(String[] args) { Echo.main(args); } }
        """);

    assertPrints(work.launch("exercise-1.java", "x"), "[x]");
  }

  @Test
  void theNewApiRunsFromSourceAndFromClasses() throws IOException {
    Path source =
        work.write(
            "Ranks.java",
            """
            public class Ranks {
              record Lookalike(int Rank) {}
              public static void main(String[] args) {
                dev.huddlempi.Mpi.run(world ->
                    System.out.println(new Lookalike(world.rank()).Rank() + " " + args.length));
              }
            }
            """);
    assertPrints(work.launch(source).ranks(2), "0 0", "1 0");

    Workspace.tool("javac", "-cp", Launch.ROOT.resolve("lib/mpj.jar"), source);
    assertPrints(work.launch("Ranks"), "0 0");
  }

  @Test
  void aChosenDialectDecidesTheArguments() throws IOException {
    Workspace.tool("javac", work.write("Echo.java", ECHO));

    assertPrints(
        work.launch("--dialect", "MPJ", "Echo", "x").ranks(2),
        "[0, 2, smpdev, x]",
        "[1, 2, smpdev, x]");
  }

  @Test
  @EnabledForJreRange(minVersion = 25)
  void aCompactSourceFileRuns() throws IOException {
    work.write("Short.java", "void main() { IO.println(\"short\"); }");

    assertPrints(work.launch("Short.java"), "short");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -np 0 Echo.java        | 2 | cannot start 0 ranks: a job has 1 to 512
          -np 513 Echo.java      | 2 | cannot start 513 ranks
          --dialect c Echo.java  | 2 | --dialect
          --typo Echo.java       | 2 | --typo
          Nowhere                | 1 | there is no class Nowhere
          Heat.JAVA              | 1 | must end in .java or .jar, in lower case
          Echo                   | 1 | add .java
          Nowhere.java           | 1 | there is no file Nowhere.java
          -jar Echo.java         | 1 | cannot read Echo.java as a jar
          Broken.java            | 1 | Broken.java:2: error
          Empty.java             | 1 | Empty.java declares no class
          Idle.java              | 1 | class Idle has no method public static void main
          """)
  void aMistakeIsExplainedOnce(String words, int status, String message) throws IOException {
    work.write("Echo.java", ECHO);
    work.write("Broken.java", "class Broken {\n int n = \"one\"; }");
    work.write("Empty.java", "");
    work.write("Idle.java", "class Idle {}");

    Outcome outcome = work.launch((Object[]) words.split(" ")).ranks(4).run();

    assertThat(outcome.assertFailure(status, message).stderr()).doesNotContain("\tat ");
    assertThat(outcome.stdout()).isEmpty();
  }

  @Test
  void theScriptWorksThroughLinks() throws IOException {
    work.write("Echo.java", ECHO);
    Files.createSymbolicLink(work.resolve("their bin"), Launch.ROOT.resolve("bin"));
    Files.createSymbolicLink(work.resolve("relative"), Path.of("their bin/huddle"));
    Path link = Files.createSymbolicLink(work.resolve("absolute"), work.resolve("relative"));

    assertPrints(work.launch("Echo.java").through(link), "[]");
    work.launch("Echo.java").env("JAVA_HOME", "/no/jdk").run().assertFailure(1, "/no/jdk/bin/java");
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_21)
  void aClusterRankNeedsANewerJava() {
    Launch.huddle("rank", "Main").run().assertFailure(1, "needs Java 22 or later");
  }
}
