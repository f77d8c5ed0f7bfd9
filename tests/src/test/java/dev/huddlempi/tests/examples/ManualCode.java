package dev.huddlempi.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.JunitRun;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compiles and runs all Java code in the README, the docs and the example project. A block is a
 * whole file, or else statements for a communicator {@code world}. A block of text right after the
 * code lists its output on 4 ranks.
 */
final class ManualCode {
  private static final Pattern BLOCK =
      Pattern.compile("(?s)```java\n(.*?)```\n(?:\n```text\n(.*?)```)?");
  private static final Pattern CLASS = Pattern.compile("(?m)^(?:public |final )*class (\\w+)");
  private static final String FRAGMENTS =
      """
      import dev.huddlempi.*;
      import java.nio.file.Path;
      import java.util.*;
      import java.util.concurrent.CompletableFuture;
      class Fragments {
        public static void main(String[] args) { Mpi.run(world -> { %s }); }
      }
      """;

  private final Workspace work;
  private final String path;
  private final List<Sample> programs = new ArrayList<>();
  private final List<String> tests = new ArrayList<>(List.of("org.example.PrimesTest"));

  /** A program that launches its ranks itself is started with plain {@code java}. */
  private record Sample(String name, String output, boolean launches) {
    Sample(String name, String output) {
      this(name, output, false);
    }
  }

  /** Compiles the code of the source tree at {@code root}, and other files, into the workspace. */
  ManualCode(Path root, Workspace work, List<Path> otherSources) throws IOException {
    this.work = work;
    path = Launch.path(work.directory(), Launch.ROOT.resolve("lib/mpi.jar"));
    List<Path> sources = new ArrayList<>(otherSources);
    sources.addAll(files(root.resolve("examples/maven-project/src"), ".java"));
    StringBuilder fragments = new StringBuilder();
    StringBuilder fragmentOutput = new StringBuilder();
    for (MatchResult block : blocks(root)) {
      String code = block.group(1);
      Matcher named = CLASS.matcher(code);
      if (!named.find()) {
        // The barrier keeps a wildcard receive from matching a message of the next block.
        fragments.append("{\n").append(code).append("}\nworld.barrier();\n");
        fragmentOutput.append(Objects.requireNonNullElse(block.group(2), ""));
        continue;
      }
      sources.add(work.write(named.group(1) + ".java", code));
      if (code.contains("@MpiTest")) {
        tests.add(named.group(1));
      } else if (code.contains("void main(")) {
        programs.add(new Sample(named.group(1), block.group(2), code.contains("Mpi.launch(")));
      }
    }
    sources.add(work.write("Fragments.java", FRAGMENTS.formatted(fragments)));
    programs.add(new Sample("Fragments", fragmentOutput.toString()));
    programs.add(new Sample("org.example.Primes", "78498 primes below 1000000, on 4 ranks"));
    compile(sources, Launch.path(path, System.getProperty("java.class.path")), work.directory());
  }

  void assertRuns() {
    assertThat(programs).hasSizeGreaterThan(4);
    for (Sample program : programs) {
      Launch launch =
          program.launches()
              ? Launch.java("-cp", path, program.name())
              : work.launch(program.name()).ranks(4);
      List<String> lines = launch.run().assertSuccess().lines();
      if (program.output() != null) {
        assertThat(lines).containsExactlyInAnyOrderElementsOf(program.output().lines().toList());
      }
    }
    assertThat(JunitRun.inOwnJvm(path).args(tests.toArray()).run().assertSuccess().lines())
        .hasSizeGreaterThan(tests.size())
        .allMatch(line -> line.endsWith(" SUCCESSFUL"));
  }

  static void compile(List<Path> sources, String classPath, Path classes) {
    List<Object> words =
        new ArrayList<>(List.of("-encoding", "UTF-8", "-d", classes, "-cp", classPath));
    words.addAll(sources);
    Workspace.tool("javac", words.toArray());
  }

  private static List<MatchResult> blocks(Path root) throws IOException {
    List<Path> pages = new ArrayList<>(files(root.resolve("docs"), ".md"));
    pages.add(root.resolve("README.md"));
    List<MatchResult> blocks = new ArrayList<>();
    for (Path page : pages) {
      BLOCK.matcher(Files.readString(page)).results().forEach(blocks::add);
    }
    return blocks;
  }

  static List<Path> files(Path directory, String suffix) throws IOException {
    try (Stream<Path> tree = Files.walk(directory)) {
      return tree.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }
}
