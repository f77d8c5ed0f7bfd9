package dev.huddlempi.launcher.jvm;

import dev.huddlempi.launcher.platform.Encodings;
import dev.huddlempi.launcher.platform.Executables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The JVM options that a program's ranks get unless the user has chosen otherwise. Putting them
 * before the user's options would not be enough: a JVM reads the options in its environment before
 * its command line, and it refuses two collectors.
 */
final class JvmDefaults {
  /** Agrona reaches raw memory through {@code jdk.internal.misc.Unsafe}, which this flag opens. */
  static final String OPEN_INTERNALS = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";

  private static final List<String> COLLECTORS =
      List.of("Serial", "Parallel", "G1", "Z", "Shenandoah", "Epsilon");
  private static final double JVM_HEAP_PERCENT = 25;
  private static final double JVM_INITIAL_HEAP_PERCENT = 1.5625;
  private static final double SHARED_HEAP_PERCENT = 60;
  private static final double MIN_HEAP_PERCENT = 0.5;

  private final Program program;
  private final String userOptions;

  JvmDefaults(Program program) {
    this.program = program;
    userOptions =
        String.join(" ", program.jvmOptions()) + environmentOptions(program.environment());
  }

  /** The options that a JVM takes from the launcher's environment with these variables added. */
  static String environmentOptions(Map<String, String> added) {
    StringBuilder options = new StringBuilder();
    for (String name : Executables.JAVA_OPTION_VARIABLES) {
      options.append(' ').append(added.getOrDefault(name, System.getenv().getOrDefault(name, "")));
    }
    return options.toString();
  }

  /** The {@code java} that starts the ranks, or the program's own executable. */
  String executable() {
    return program
        .code()
        .executable()
        .orElse(Executables.ofThisJdk("java"))
        .toAbsolutePath()
        .toString();
  }

  /** The options that are the same for every rank. */
  List<String> commonOptions(boolean oversubscribed) {
    List<String> jvm = new ArrayList<>();
    jvm.add(OPEN_INTERNALS);
    // Each call checks its buffers once. This property reaches only Huddle's own copy of Agrona.
    jvm.add("-Ddev.huddlempi.agrona.disable.bounds.checks=true");
    if (!userSetsCollector()) {
      jvm.add("-XX:+UseSerialGC");
      if (oversubscribed && !userSetsHeap()) {
        // Ranks that share a core take seconds to touch every page of the usual young generation.
        jvm.add("-XX:NewSize=6m");
      }
    }
    if (program.code().executable().isEmpty() && !userSets("Archive", "-Xshare", "-XX:AOT")) {
      jvm.addAll(ClassArchive.options(program.code().ownJars()));
    }
    addUnlessSet(jvm, "UsePerfData", "-XX:-UsePerfData");
    return jvm;
  }

  /** Has a JVM encode its output as the launcher does, which passes the bytes on unchanged. */
  void addEncodings(List<String> jvm) {
    if (!userSets("stdout.encoding", "stderr.encoding")) {
      jvm.addAll(Encodings.optionsForChild());
    }
  }

  /** Has a JVM that crashes leave its files in the job's directory, and no core dump. */
  void addCrashOptions(List<String> jvm, Path directory) {
    addUnlessSet(jvm, "CreateCoredumpOnCrash", "-XX:-CreateCoredumpOnCrash");
    addUnlessSet(jvm, "-XX:ErrorFile=", "-XX:ErrorFile=" + directory.resolve("crash-%p"));
    addUnlessSet(
        jvm, "-XX:ReplayDataFile=", "-XX:ReplayDataFile=" + directory.resolve("replay-%p"));
  }

  /**
   * A JVM takes up to a quarter of the machine's memory, so five ranks that leak would exhaust the
   * machine before any of them got an {@code OutOfMemoryError}. Rank 0, which usually holds the
   * input and the result, keeps its quarter. The others share 60%.
   */
  void addHeapLimit(List<String> jvm, int rank, int size) {
    double percent = Math.max(MIN_HEAP_PERCENT, SHARED_HEAP_PERCENT / Math.max(1, size - 1));
    if (rank > 0 && percent < JVM_HEAP_PERCENT && !userSetsHeap()) {
      jvm.add("-XX:MaxRAMPercentage=" + percent);
      // With a small young generation, a JVM prints a warning if its first heap nears the limit.
      if (percent / 2 < JVM_INITIAL_HEAP_PERCENT) {
        jvm.add("-XX:InitialRAMPercentage=" + percent / 2);
      }
    }
  }

  private void addUnlessSet(List<String> jvm, String name, String option) {
    if (!userSets(name)) {
      jvm.add(option);
    }
  }

  private boolean userSetsCollector() {
    for (String collector : COLLECTORS) {
      if (userSets("+Use" + collector + "GC")) {
        return true;
      }
    }
    return userSets("-UseSerialGC");
  }

  private boolean userSetsHeap() {
    return userSets(
        "-Xmn", "-Xms", "-Xmx", "NewSize=", "NewRatio=", "HeapSize=", ":MaxRAM", "RAMPercentage=");
  }

  private boolean userSets(String... fragments) {
    for (String fragment : fragments) {
      if (userOptions.contains(fragment)) {
        return true;
      }
    }
    return false;
  }
}
