package dev.huddlempi.runtime.bootstrap;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.launcher.Problem;
import dev.huddlempi.launcher.job.Job;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.job.JobSpec;
import dev.huddlempi.launcher.jvm.Convention;
import dev.huddlempi.launcher.jvm.CurrentJvm;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.jvm.MemoryClasses;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.protocol.ObjectFiles;
import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.runtime.value.RemoteFailure;
import dev.huddlempi.runtime.value.ValueCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A function that a JVM which is no rank runs on a job of its own. The function, and each rank's
 * result or exception, travel as files in the job's directory.
 */
public final class LaunchedFunction implements JobExtension {
  private static final String MAIN_CLASS = "dev.huddlempi.LaunchedRank";
  private static final String FUNCTION = "function";

  private static final String RESULT = "result-";
  private static final String FAILURE = "failure-";

  private final byte[] function;

  private final int ranks;
  private final Map<String, byte[]> replies = new HashMap<>();
  private Path directory = Path.of("");
  private JobResult result = new JobResult(ExitStatus.FAILURE, "this JVM is shutting down");

  /** What a rank does with the function. */
  public interface Body {
    @Nullable Object run(Object function) throws Exception;
  }

  private LaunchedFunction(int ranks, byte[] function) {
    this.ranks = ranks;
    this.function = function;
  }

  /** Returns the ranks' results in rank order, or throws the job's failure. */
  public static List<@Nullable Object> run(int ranks, Serializable function) {
    if (RankProcess.current().isPresent()) {
      throw ErrorKind.SPAWN.error(
          "starts a job, but this JVM is a rank already. Start the program with plain java, or call Mpi.run or spawn.");
    }
    try {
      Job.checkRanks(ranks);
      CurrentJvm.checkHuddleIsInFiles();
      JobProperties properties = JobProperties.ofThisJvm();
      ClassLoader loader = function.getClass().getClassLoader();
      MemoryClasses classes = new MemoryClasses();
      LaunchedFunction job = new LaunchedFunction(ranks, encode(function, classes));
      Program program =
          classes.addTo(
              CurrentJvm.program(ranks, MAIN_CLASS, Convention.STANDARD, List.of()), loader);
      Job.run(
          new JobSpec(
              List.of(properties.applyTo(program)),
              new JobStreams(System.out, System.err),
              properties.timeout(),
              CurrentJvm.debugging(properties),
              job));
      return job.results(loader);
    } catch (LaunchException | IOException | IllegalAccessException e) {
      throw ErrorKind.SPAWN.error("cannot run its job: " + e.getMessage() + ".", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorKind.OTHER.error("was interrupted, and has ended its job.", e);
    }
  }

  /**
   * A variable of jshell is a static field, which the ranks would see as 0 or null, so it goes with
   * the function. Its value may need further classes, which may use further variables.
   */
  private static byte[] encode(Serializable function, MemoryClasses classes)
      throws IOException, IllegalAccessException {
    while (true) {
      List<Variable> variables = new ArrayList<>();
      for (Field field : classes.shellVariables()) {
        field.setAccessible(true);
        variables.add(new Variable(field.getDeclaringClass(), field.getName(), field.get(null)));
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      List<Class<?>> needed = new ArrayList<>();
      try {
        ValueCodec.serialize(new Closure(function, variables), bytes, needed::add);
      } catch (IOException e) {
        String names =
            variables.stream()
                .map(variable -> ", or the variable " + variable.name)
                .collect(Collectors.joining());
        throw ErrorKind.TYPE.error(
            "cannot send its function, or what that captures" + names + ": " + e + ".", e);
      }
      for (Class<?> type : needed) {
        classes.add(type);
      }
      if (classes.shellVariables().size() == variables.size()) {
        return bytes.toByteArray();
      }
    }
  }

  private record Closure(Serializable function, List<Variable> variables) implements Serializable {}

  private record Variable(Class<?> owner, String name, @Nullable Object value)
      implements Serializable {}

  @Override
  public List<Program> prepare(Path jobDirectory, List<Program> programs) throws IOException {
    directory = jobDirectory;
    ObjectFiles.write(directory.resolve(FUNCTION), function);

    return programs;
  }

  @Override
  public void beforeCleanUp() throws IOException {
    for (int rank = 0; rank < ranks; rank++) {
      for (String name : List.of(RESULT + rank, FAILURE + rank)) {
        if (Files.exists(directory.resolve(name))) {
          replies.put(name, ObjectFiles.consume(directory.resolve(name), byte[].class));
        }
      }
    }
  }

  /** The report of a failure goes into the exception, and is not printed as well. */
  @Override
  public JobResult afterEnd(JobResult ended) {
    result = ended;
    return ended.status() == 0 ? ended : new JobResult(ended.status(), "");
  }

  private List<@Nullable Object> results(ClassLoader loader) throws IOException {
    if (result.status() != 0) {
      throw failure(loader);
    }
    List<@Nullable Object> results = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      byte[] encoded = replies.remove(RESULT + rank);
      if (encoded == null) {
        throw ErrorKind.OTHER.error(
            "has no result of rank " + rank + ", which has exited before its function returned.");
      }
      results.add(ValueCodec.decode(encoded, loader));
    }
    return Collections.unmodifiableList(results);
  }

  /**
   * Its cause is the exception of the rank that failed first. Those of other ranks are suppressed.
   */
  private RuntimeException failure(ClassLoader loader) {
    Map<Integer, Throwable> thrown = new TreeMap<>();
    for (int rank = 0; rank < ranks; rank++) {
      byte[] encoded = replies.get(FAILURE + rank);
      if (encoded != null) {
        thrown.put(rank, RemoteFailure.decode(encoded, loader));
      }
    }
    int first =
        result.outcome() == Outcome.EXCEPTION ? result.problems().get(0).parts().get(0).rank() : -1;
    Throwable cause = thrown.remove(first);
    String report =
        result.problems().stream()
            .map(Problem::text)
            .collect(Collectors.joining(System.lineSeparator()))
            .strip();
    RuntimeException failure =
        ErrorKind.OTHER.error(
            cause != null
                ? ("has failed on rank " + first + ": " + cause + System.lineSeparator() + report)
                    .strip()
                : "has failed with status " + result.status() + ": " + report,
            cause);
    thrown.values().forEach(failure::addSuppressed);
    return failure;
  }

  /** The whole life of a rank. */
  public static void runOnRank(Body body) {
    RankProcess process = RankProcess.current().orElseThrow();
    Path directory = process.directory().orElseThrow();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      byte[] encoded = ObjectFiles.read(directory.resolve(FUNCTION), byte[].class);
      Closure closure = (Closure) Objects.requireNonNull(ValueCodec.decode(encoded, loader));
      for (Variable variable : closure.variables) {
        Field field = variable.owner.getDeclaredField(variable.name);
        field.setAccessible(true);
        field.set(null, variable.value);
      }
      Object value = body.run(closure.function);
      ObjectFiles.write(directory.resolve(RESULT + process.rank()), ValueCodec.encode(value));
    } catch (Throwable thrown) {
      try {
        ObjectFiles.write(
            directory.resolve(FAILURE + process.rank()), RemoteFailure.encode(thrown));
      } catch (IOException unwritable) {
        thrown.addSuppressed(unwritable);
        throw new IllegalStateException("this rank's failure cannot be passed on", thrown);
      }
      process.fail(Outcome.EXCEPTION, ExitStatus.FAILURE, "");
    }
    // Threads that the function has left running must not keep its caller waiting.
    process.exit();
  }
}
