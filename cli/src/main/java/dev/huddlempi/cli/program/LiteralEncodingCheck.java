package dev.huddlempi.cli.program;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Makes a compile error of a literal with bytes that are not UTF-8, as its value is wrong. */
final class LiteralEncodingCheck extends TreeScanner<@Nullable Void, CompilationUnitTree>
    implements TaskListener {
  /** The character that the decoder puts in place of malformed bytes. */
  private static final String REPLACEMENT = "\ufffd";

  private final Trees trees;

  LiteralEncodingCheck(Trees trees) {
    this.trees = trees;
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.PARSE) {
      scan(event.getCompilationUnit(), event.getCompilationUnit());
    }
  }

  @Override
  public @Nullable Void visitLiteral(LiteralTree literal, CompilationUnitTree unit) {
    if (String.valueOf(literal.getValue()).contains(REPLACEMENT) && isGarbled(literal, unit)) {
      trees.printMessage(
          Diagnostic.Kind.ERROR, "this text is not UTF-8; save the file as UTF-8", literal, unit);
    }
    return null;
  }

  /**
   * Whether the replacement character comes from malformed bytes. The author may also have written
   * it, as an escape or in valid UTF-8.
   */
  private boolean isGarbled(LiteralTree literal, CompilationUnitTree unit) {
    SourcePositions positions = trees.getSourcePositions();
    int start = (int) positions.getStartPosition(unit, literal);
    int end = (int) positions.getEndPosition(unit, literal);
    try {
      String text = unit.getSourceFile().getCharContent(true).toString();
      if (text.substring(start, end).contains(REPLACEMENT)) {
        // This throws if the file is not valid UTF-8.
        Files.readString(Path.of(unit.getSourceFile().toUri()));
      }
      return false;
    } catch (IOException malformed) {
      return true;
    }
  }
}
