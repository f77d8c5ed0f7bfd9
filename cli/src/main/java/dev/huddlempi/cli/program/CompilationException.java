package dev.huddlempi.cli.program;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.report.Finding;
import dev.huddlempi.trace.report.Site;
import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.FileObject;

/** A program's source does not compile. */
public final class CompilationException extends LaunchException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic<?>> errors;

  CompilationException(List<Diagnostic<?>> errors) {
    super(
        "compilation failed\n"
            + errors.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
    this.errors = errors;
  }

  /** One for each error. */
  public List<Finding> findings() {
    return errors.stream()
        .map(error -> new Finding(error.toString(), List.of(), sitesOf(error)))
        .toList();
  }

  private static List<Site> sitesOf(Diagnostic<?> error) {
    return error.getSource() instanceof FileObject source && error.getLineNumber() > 0
        ? List.of(
            new Site(null, null, new File(source.getName()).getName(), (int) error.getLineNumber()))
        : List.of();
  }
}
