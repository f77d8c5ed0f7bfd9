package dev.huddlempi.cli.program;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.ClassFileFinder;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.jvm.Program.Code;
import dev.huddlempi.launcher.jvm.RunnableJar;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The program that a command line names, ready to run.
 *
 * @param jvmOptions the options that the manifest of the program's jar asks for
 */
public record Application(Code code, Dialect dialect, List<String> jvmOptions) {

  /** Finds the program as a {@code java} would that starts in this directory and environment. */
  public static Application locate(
      JavaCommand command,
      Path directory,
      Map<String, String> environment,
      Optional<Dialect> chosen)
      throws LaunchException {
    try {
      List<Path> path = command.classPath(directory, environment);
      String name = command.program();
      return switch (command.form()) {
        case CLASS -> ofClass(name, path, chosen);
        case JAR -> ofJar(directory.resolve(name), path, chosen);
        case SOURCE -> ofSource(directory.resolve(name), path, chosen, command.jvmOptions());
      };
    } catch (InvalidPathException e) {
      throw new LaunchException(e.getMessage() + ". Is the locale set, for example LANG=C.UTF-8?");
    }
  }

  /** Describes {@code ranks} of a job's {@code size} ranks, which run this application. */
  public Program program(
      JavaCommand command, int ranks, int size, Map<String, String> variables, Path directory) {
    List<String> options = new ArrayList<>(jvmOptions);
    options.addAll(command.jvmOptions());
    return new Program(
        ranks,
        code,
        options,
        rank -> dialect.convention().arguments(rank, size, command.arguments()),
        variables,
        directory,
        dialect.convention());
  }

  private static Application ofClass(String name, List<Path> path, Optional<Dialect> chosen)
      throws LaunchException {
    return of(new Code(name.replace('/', '.'), path, Map.of()), chosen, Optional.empty());
  }

  private static Application ofJar(Path jar, List<Path> path, Optional<Dialect> chosen)
      throws LaunchException {
    RunnableJar runnable = RunnableJar.read(jar);
    List<Path> withJar = new ArrayList<>(path);
    withJar.add(0, jar);
    Application application = ofClass(runnable.mainClass(), withJar, chosen);
    return new Application(application.code, application.dialect, runnable.jvmOptions());
  }

  private static Application ofSource(
      Path file, List<Path> path, Optional<Dialect> chosen, List<String> jvmOptions)
      throws LaunchException {
    if (!Files.isRegularFile(file)) {
      throw new LaunchException("there is no file " + file);
    }
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new LaunchException(
          "running " + file + " takes a JDK, and this Java has no compiler. Set JAVA_HOME.");
    }
    try (ClassFileFinder classes = new ClassFileFinder(Map.of(), path)) {
      SourceCompiler.Compiled compiled =
          new SourceCompiler(file, path, jvmOptions)
              .compile(chosen, DialectFinder.ofLibrary(classes));
      return of(compiled.code(), chosen, Optional.of(compiled.dialect()));
    } catch (IOException e) {
      throw new LaunchException("cannot compile " + file, e);
    }
  }

  private static Application of(Code user, Optional<Dialect> chosen, Optional<Dialect> compiledFor)
      throws LaunchException {
    String mainClass = user.mainClass().replace('.', '/');
    try (ClassFileFinder classes = new ClassFileFinder(user.compiled(), user.classPath())) {
      if (!classes.contains(mainClass)) {
        throw new LaunchException(missingClassMessage(user));
      }
      Dialect dialect;
      if (chosen.isPresent()) {
        dialect = chosen.get();
      } else {
        Dialect likely =
            compiledFor.orElse(DialectFinder.ofLibrary(classes).orElse(Dialect.OPENMPI));
        dialect = new DialectFinder(classes).find(mainClass, likely);
      }
      Code code = new Code(user.mainClass(), dialect.classPath(user.classPath()), user.compiled());
      return new Application(code, dialect, List.of());
    } catch (IOException e) {
      throw new LaunchException("cannot read the classes of " + user.mainClass(), e);
    }
  }

  private static String missingClassMessage(Code code) {
    String name = code.mainClass();
    List<String> entries = code.classPath().stream().map(Path::toString).toList();
    String advice = "Say where it is with -cp.";
    if (name.endsWith(ClassFileFinder.SUFFIX)) {
      advice = "Leave out the .class.";
    } else if (name.matches("(?i).*\\.(java|jar)")) {
      advice = "If it is a file, its name must end in .java or .jar, in lower case.";
    } else if (name.equals("java")) {
      advice = "Leave out the word java.";
    } else if (new File(name.replace('.', '/') + ".java").isFile()) {
      advice = "To run its source file, add .java.";
    }
    return "there is no class %s on the class path '%s'. %s"
        .formatted(name, String.join(File.pathSeparator, entries), advice);
  }
}
