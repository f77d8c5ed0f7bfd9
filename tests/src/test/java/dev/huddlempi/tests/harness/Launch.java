package dev.huddlempi.tests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.condition.OS;

/**
 * A call of {@code bin/huddle run}, to be set up and then run.
 *
 * <pre>
 * Launch.of(RingProgram.class).ranks(3).args("--size", 8).run().assertSuccess();
 * Launch.mpj("programs.Reduce").ranks(4).run().assertFailure(1, "rank 2");
 * </pre>
 *
 * Programs given as classes can use AssertJ and the classes of {@code src/test/java}. A failed
 * assertion in a rank fails the job.
 */
public final class Launch {
  /** The checkout. */
  public static final Path ROOT = location(Launch.class).resolve("../../..").normalize();

  private final List<String> program;
  private final List<String> options = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private Path launcher = script("huddle");
  private Path directory = ROOT;
  private boolean whole;
  private Optional<NativeMpi> mpi = Optional.empty();
  private int ranks = 1;
  private byte[] stdin = {};
  private Duration timeLimit = Duration.ofSeconds(120);

  private Launch(List<String> program) {
    this.program = program;
  }

  /** A main class of {@code src/test/java}, in the new API or without MPI. */
  public static Launch of(Class<?> main) {
    return ofClass("huddle", location(main), main.getName());
  }

  /** A main class of {@code src/openmpi/java}. */
  public static Launch openmpi(String main) {
    return ofClass("openmpi", ROOT.resolve("tests/target/openmpi-classes"), main);
  }

  /** A main class of {@code src/mpj/java}. */
  public static Launch mpj(String main) {
    return ofClass("mpj", ROOT.resolve("tests/target/mpj-classes"), main);
  }

  /** A source file, such as {@code examples/Ring.java}. */
  public static Launch source(String file) {
    return program(file);
  }

  /** The words that name the program, as a user would type them. */
  public static Launch program(Object... words) {
    return new Launch(strings(words));
  }

  /** The tests' own {@code java} with these words, and nothing of Huddle's to start it. */
  public static Launch java(Object... words) {
    return commandLine(Path.of(System.getProperty("java.home"), "bin", "java")).args(words);
  }

  /** Entries joined to a class path. */
  public static String path(Object... entries) {
    return String.join(File.pathSeparator, strings(entries));
  }

  /** {@code bin/huddle} with these words. */
  public static Launch huddle(Object... words) {
    return commandLine(script("huddle")).args(words);
  }

  /** A command of {@code bin/}, in the form that this system runs. */
  public static Path script(String name) {
    String onWindows = name.endsWith(".sh") ? name.replace(".sh", ".bat") : name + ".cmd";
    return ROOT.resolve("bin").resolve(OS.WINDOWS.isCurrentOs() ? onWindows : name);
  }

  /** A whole command line, for a launcher with flags of its own. */
  public static Launch commandLine(Object... words) {
    Launch launch = program(words);
    launch.whole = true;
    return launch;
  }

  private static Launch ofClass(String dialect, Path classes, String main) {
    String path = path(classes, location(Launch.class), location(Assertions.class));
    return program("--dialect", dialect, "-cp", path, main);
  }

  /** The jar or directory that a class comes from. */
  public static Path location(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> strings(Object... words) {
    return List.of(words).stream().map(String::valueOf).toList();
  }

  public Launch ranks(int count) {
    ranks = count;
    return this;
  }

  /** Has a native MPI start the ranks, and carry their messages. */
  public Launch over(NativeMpi carrier) {
    mpi = Optional.of(carrier);
    return env("MPIR_CVAR_NOLOCAL", 1);
  }

  /** Like {@link #over}, for ranks that must share memory. MPICH may then use that too. */
  public Launch onOneHostOver(NativeMpi carrier) {
    return over(carrier).env("MPIR_CVAR_NOLOCAL", 0);
  }

  /** Options of the JVM or of the launcher. */
  public Launch options(Object... words) {
    options.addAll(strings(words));
    return this;
  }

  public Launch args(Object... words) {
    arguments.addAll(strings(words));
    return this;
  }

  public Launch env(String name, Object value) {
    environment.put(name, value.toString());
    return this;
  }

  /** The working directory, which is otherwise {@link #ROOT}. */
  public Launch in(Path workingDirectory) {
    directory = workingDirectory;
    return this;
  }

  /** Another way to {@code bin/huddle}. */
  public Launch through(Path script) {
    launcher = script;
    return this;
  }

  public Launch stdin(String text) {
    return stdin(text.getBytes(UTF_8));
  }

  public Launch stdin(byte[] bytes) {
    stdin = bytes.clone();
    return this;
  }

  public Launch timeLimit(Duration limit) {
    timeLimit = limit;
    return this;
  }

  /** Runs the job. Fails if it passes its time limit, or leaves a process or a file. */
  public Outcome run() {
    try (RunningJob job = start()) {
      job.finishInput(stdin);
      return job.await();
    }
  }

  /** Starts the job with its input open, for a test that acts on it while it runs. */
  public RunningJob start() {
    try {
      return new RunningJob(command(), timeLimit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The command, for a test that needs the launcher's pipes. The job runs on the tests' JDK. */
  public ProcessBuilder command() {
    List<String> words = new ArrayList<>();
    if (mpi.isPresent()) {
      words.addAll(mpi.get().launcher(ranks));
      words.addAll(strings(launcher, "rank"));
    } else if (!whole) {
      words.addAll(strings(launcher, "run", "-np", ranks));
    }
    words.addAll(options);
    words.addAll(program);
    words.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
    Map<String, String> variables = builder.environment();
    variables.keySet().removeAll(List.of("CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.putAll(environment);
    return builder;
  }
}
