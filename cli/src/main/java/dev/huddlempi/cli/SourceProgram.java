package dev.huddlempi.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Program.Code;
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
 * <p>The compiler is the judge of the dialect: a program that does not compile with the likelier
 * one is tried with the other. Both include the new API.
 */
final class SourceProgram {
  /** Code that lacks only Huddle's own jars, and the dialect with which it compiled. */
  record Compiled(Code code, Dialect dialect) {}

  private record Attempt(Dialect dialect, SourceTree tree, List<Diagnostic<?>> errors) {
    /** An unreported exception shows that every name was found, so the dialect was right. */
    long misfits() {
      return errors.stream().filter(error -> !error.getCode().contains("unreported")).count();
    }
  }

  private static final List<String> OPTIONS =
      List.of("-g", "-proc:none", "-nowarn", "-Xprefer:source", "-XDstringConcat=inline");

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final Path file;
  private final List<Path> classPath;
  private final List<String> options = new ArrayList<>(OPTIONS);

  SourceProgram(Path file, List<Path> classPath, List<String> moreOptions) {
    this.file = file;
    this.classPath = classPath;
    options.addAll(moreOptions);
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
        if (other.errors.isEmpty() || other.misfits() < best.misfits()) {
          best = other;
        }
      }
      if (!best.errors.isEmpty()) {
        List<String> errors = best.errors.stream().map(Diagnostic::toString).toList();
        throw new LaunchException("compilation failed\n" + String.join("\n", errors));
      }
      Optional<String> mainClass = outline.mainClass(SourceFile.stem(file));
      if (mainClass.isEmpty()) {
        throw new LaunchException(file + " declares no class");
      }
      // The root comes last, for the resources that lie beside the sources.
      List<Path> path = new ArrayList<>(classPath);
      path.add(best.tree.root());
      return new Compiled(new Code(mainClass.get(), path, best.tree.written()), best.dialect);
    }
  }

  private Attempt attempt(StandardJavaFileManager files, SourceOutline outline, Dialect dialect)
      throws IOException {
    files.setLocationFromPaths(StandardLocation.CLASS_PATH, dialect.classPath(classPath));
    SourceTree tree = new SourceTree(files, file, outline.packageName());
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavacTask task = task(tree, diagnostics);
    task.addTaskListener(new GarbledLiterals(Trees.instance(task)));
    task.call();
    List<Diagnostic<?>> errors = new ArrayList<>();
    for (Diagnostic<?> diagnostic : diagnostics.getDiagnostics()) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        errors.add(diagnostic);
      }
    }
    return new Attempt(dialect, tree, errors);
  }

  private JavacTask task(JavaFileManager files, DiagnosticCollector<JavaFileObject> diagnostics) {
    List<SourceFile> sources = List.of(new SourceFile(file, ""));
    return (JavacTask)
        compiler.getTask(Writer.nullWriter(), files, diagnostics, options, null, sources);
  }
}
