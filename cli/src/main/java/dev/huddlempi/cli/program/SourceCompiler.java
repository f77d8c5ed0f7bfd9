package dev.huddlempi.cli.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.Program.Code;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles a source file, and the sources around it that it uses, into memory.
 *
 * <p>A program that does not compile with the likelier dialect is tried with the other. Huddle's
 * own API is on the class path with both.
 */
final class SourceCompiler {
  /** The compiled program, whose class path lacks Huddle's jars, and the dialect that fitted. */
  record Compiled(Code code, Dialect dialect) {}

  private record Attempt(Dialect dialect, SourceFileManager sources, List<Diagnostic<?>> errors) {
    /**
     * Counts the errors that suggest the wrong dialect. An unreported exception does not: javac
     * finds those only once all names have resolved.
     */
    long dialectErrors() {
      return errors.stream().filter(error -> !error.getCode().contains("unreported")).count();
    }
  }

  private static final List<String> OPTIONS =
      List.of("-g", "-proc:none", "-nowarn", "-Xprefer:source", "-XDstringConcat=inline");

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final Path file;
  private final List<Path> classPath;
  private final List<String> options = new ArrayList<>(OPTIONS);

  /** Those of the program's JVM options that affect compiling go to the compiler too. */
  SourceCompiler(Path file, List<Path> classPath, List<String> jvmOptions) {
    this.file = file;
    this.classPath = classPath;
    for (String option : jvmOptions) {
      if (option.equals("--enable-preview")) {
        options.addAll(List.of(option, "--source", Integer.toString(Runtime.version().feature())));
      } else if (option.matches("(?s)--(add-exports|add-modules|module-path)=.*")) {
        options.add(option);
      }
    }
  }

  Compiled compile(Optional<Dialect> chosen, Optional<Dialect> likely)
      throws IOException, LaunchException {
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      SourceOutline outline =
          new SourceOutline(task(files, new DiagnosticCollector<>()).parse().iterator().next());
      Dialect first =
          chosen.orElse(outline.looksLikeMpj() ? Dialect.MPJ : likely.orElse(Dialect.OPENMPI));
      Attempt best = attempt(files, outline, first);
      if (!best.errors.isEmpty() && chosen.isEmpty()) {
        Attempt other =
            attempt(files, outline, first == Dialect.MPJ ? Dialect.OPENMPI : Dialect.MPJ);
        if (other.errors.isEmpty() || other.dialectErrors() < best.dialectErrors()) {
          best = other;
        }
      }
      if (!best.errors.isEmpty()) {
        throw new CompilationException(best.errors);
      }
      Optional<String> mainClass = outline.mainClass(SourceFile.stem(file));
      if (mainClass.isEmpty()) {
        throw new LaunchException(file + " declares no class");
      }
      // The source root ends the class path, so that resources beside the sources are found.
      List<Path> path = new ArrayList<>(classPath);
      path.add(best.sources.root());
      return new Compiled(new Code(mainClass.get(), path, best.sources.written()), best.dialect);
    }
  }

  private Attempt attempt(StandardJavaFileManager files, SourceOutline outline, Dialect dialect)
      throws IOException {
    files.setLocationFromPaths(StandardLocation.CLASS_PATH, dialect.classPath(classPath));
    SourceFileManager sources = new SourceFileManager(files, file, outline.packageName());
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavacTask task = task(sources, diagnostics);
    task.addTaskListener(new LiteralEncodingCheck(Trees.instance(task)));
    task.call();
    List<Diagnostic<?>> errors = new ArrayList<>();
    for (Diagnostic<?> diagnostic : diagnostics.getDiagnostics()) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        errors.add(diagnostic);
      }
    }
    return new Attempt(dialect, sources, errors);
  }

  private JavacTask task(JavaFileManager files, DiagnosticCollector<JavaFileObject> diagnostics) {
    List<SourceFile> sources = List.of(new SourceFile(file, ""));
    return (JavacTask)
        compiler.getTask(Writer.nullWriter(), files, diagnostics, options, null, sources);
  }
}
