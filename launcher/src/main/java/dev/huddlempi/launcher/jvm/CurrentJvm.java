package dev.huddlempi.launcher.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.LaunchException;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleReference;
import java.lang.module.ResolvedModule;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Derives the ranks' options and class path from this JVM's, for a job that plain {@code java} or
 * JUnit starts.
 */
public final class CurrentJvm {
  private static final String INTERNALS = "jdk.internal.misc";
  private static final String THREADS_OPTIONS =
      "-D" + JobProperties.THREADS + "=true " + JvmDefaults.OPEN_INTERNALS;
  private static final Pattern DEBUG_AGENT = Pattern.compile("-agentlib:jdwp.*|-Xrunjdwp.*");

  /**
   * Options that ranks do not inherit. They claim a port or a file, or are meant for the launcher,
   * or describe modules, which ranks do not use.
   */
  private static final Pattern NOT_FOR_RANKS =
      Pattern.compile(
          String.join(
              "|",
              DEBUG_AGENT.pattern(),
              "-Xdebug",
              "-javaagent:.*(idea_rt|debugger-agent).*",
              "-Dcom\\.sun\\.management\\..*",
              "-XX:(ArchiveClassesAtExit|AOTCacheOutput).*",
              "-D(huddle\\.(np|threads|timeout|job|rank)|jdk\\.module\\..*)(=.*)?",
              "--(module-path|patch-module|add-modules|add-reads)=.*",
              "--add-(opens|exports)=(?!(java|jdk)\\..*=ALL-UNNAMED$).*"));

  private CurrentJvm() {}

  /** A main class on this JVM's class path, with this JVM's options. */
  public static Program program(
      int ranks, String mainClass, Convention convention, List<String> arguments) {
    return new Program(
        ranks,
        new Program.Code(mainClass, classPath(), servicesOfModules()),
        options(),
        rank -> convention.arguments(rank, ranks, arguments),
        Map.of(),
        Path.of(""),
        convention);
  }

  /** Ranks cannot load Huddle from a jar within a jar, or from a server. */
  public static void checkHuddleIsInFiles() throws LaunchException {
    URL own = CurrentJvm.class.getResource("CurrentJvm.class");
    if (own == null || !MemoryClasses.isInFile(own)) {
      throw new LaunchException(
          "ranks cannot load Huddle from "
              + own
              + ". Unpack the application, or build a jar that holds classes and not other jars");
    }
  }

  /** Chooses between threads and processes. A user who debugs processes is told about threads. */
  public static Debugging debugging(JobProperties properties) throws LaunchException {
    if (!properties.asThreads()) {
      // jshell controls its JVM through the debugger's interface.
      if (isDebugged() && !System.getProperty("sun.java.command", "").startsWith("jdk.jshell.")) {
        System.err.println(
            "huddle: the ranks run in JVMs of their own, where this debugger cannot stop them."
                + " To run them in this one, add these JVM options:\n  "
                + THREADS_OPTIONS);
      }
      return Debugging.OFF;
    }
    Module unnamed = ClassLoader.getPlatformClassLoader().getUnnamedModule();
    if (!Object.class.getModule().isExported(INTERNALS, unnamed)) {
      throw new LaunchException(
          "to run the ranks as threads, this JVM needs one more option. Add:\n  "
              + JvmDefaults.OPEN_INTERNALS);
    }
    return Debugging.AS_THREADS;
  }

  public static boolean isDebugged() {
    return allOptions().stream().anyMatch(DEBUG_AGENT.asMatchPredicate());
  }

  private static List<String> allOptions() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments();
  }

  private static List<String> options() {
    // Options from the environment reach the ranks anyway, and an agent must not load twice.
    String inherited =
        JvmDefaults.environmentOptions(Map.of()).replaceAll("[\"']", "").replaceAll("\\s", " ")
            + " ";
    return allOptions().stream()
        .filter(option -> !NOT_FOR_RANKS.matcher(option).matches())
        .filter(option -> !inherited.contains(" " + option + " "))
        .toList();
  }

  /** Includes this JVM's modules, and what a test runner has added in a class loader of its own. */
  private static List<Path> classPath() {
    Set<Path> path = new LinkedHashSet<>();
    for (String option : allOptions()) {
      if (option.startsWith("--patch-module=")) {
        path.addAll(entries(option.split("=", 3)[2]));
      }
    }
    for (ModuleReference module : modulesInFiles()) {
      path.add(Path.of(module.location().orElseThrow()));
    }
    path.addAll(entries(System.getProperty("java.class.path", "")));
    path.addAll(filesOf(Thread.currentThread().getContextClassLoader()));
    return List.copyOf(path);
  }

  /** The jars and directories of a loader and its parents, where they tell. */
  static List<Path> filesOf(@Nullable ClassLoader first) {
    List<Path> path = new ArrayList<>();
    for (ClassLoader loader = first; loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader withUrls) {
        for (URL url : withUrls.getURLs()) {
          fileOf(url).ifPresent(path::add);
        }
      }
    }
    return path;
  }

  /** Ranks run on the class path, where a service is declared in a file and not by its module. */
  private static Map<String, byte[]> servicesOfModules() {
    Map<String, String> providers = new HashMap<>();
    for (ModuleReference module : modulesInFiles()) {
      for (var provided : module.descriptor().provides()) {
        providers.merge(
            "META-INF/services/" + provided.service(),
            String.join("\n", provided.providers()) + "\n",
            String::concat);
      }
    }
    Map<String, byte[]> files = new HashMap<>();
    providers.forEach((name, lines) -> files.put(name, lines.getBytes(UTF_8)));
    return files;
  }

  /** The modules that are not the JDK's own. */
  private static List<ModuleReference> modulesInFiles() {
    return ModuleLayer.boot().configuration().modules().stream()
        .map(ResolvedModule::reference)
        .filter(module -> module.location().filter(at -> "file".equals(at.getScheme())).isPresent())
        .toList();
  }

  private static List<Path> entries(String path) {
    List<Path> entries = new ArrayList<>();
    for (String entry : path.split(File.pathSeparator, -1)) {
      entries.add(Path.of(entry).toAbsolutePath());
    }
    return entries;
  }

  private static Optional<Path> fileOf(URL url) {
    try {
      return url.getProtocol().equals("file")
          ? Optional.of(Path.of(url.toURI()))
          : Optional.empty();
    } catch (URISyntaxException unescaped) {
      return Optional.of(Path.of(url.getPath()));
    }
  }
}
