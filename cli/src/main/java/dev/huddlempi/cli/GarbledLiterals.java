package dev.huddlempi.cli;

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

/** Reports the literals in which bytes that are not UTF-8 would change what a program computes. */
final class GarbledLiterals extends TreeScanner<@Nullable Void, CompilationUnitTree>
    implements TaskListener {
  /** What the decoder puts in place of such bytes. */
  private static final String REPLACEMENT = "\ufffd";

  private final Trees trees;

  GarbledLiterals(Trees trees) {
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

  /** The character may also be meant: as an escape, or in a file that is valid UTF-8. */
  private boolean isGarbled(LiteralTree literal, CompilationUnitTree unit) {
    SourcePositions positions = trees.getSourcePositions();
    int start = (int) positions.getStartPosition(unit, literal);
    int end = (int) positions.getEndPosition(unit, literal);
    try {
      String text = unit.getSourceFile().getCharContent(true).toString();
      if (text.substring(start, end).contains(REPLACEMENT)) {
        Files.readString(Path.of(unit.getSourceFile().toUri()));
      }
      return false;
    } catch (IOException malformed) {
      return true;
    }
  }
}
