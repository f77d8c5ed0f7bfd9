package dev.huddlempi.cli.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the package, the main class and the likely dialect from a source file's syntax tree. */
record SourceOutline(CompilationUnitTree unit) {

  String packageName() {
    return unit.getPackageName() == null ? "" : unit.getPackageName().toString();
  }

  /**
   * The class to run: one that declares {@code main} if there is one, else one that may inherit it.
   * Among several, the one named after the file, else the first.
   */
  Optional<String> mainClass(String fileStem) {
    String prefix = packageName().isEmpty() ? "" : packageName() + ".";
    List<String> all = new ArrayList<>();
    List<String> withMain = new ArrayList<>();
    collect(unit.getTypeDecls(), prefix, all, withMain);
    List<String> candidates = withMain.isEmpty() ? all : withMain;
    return candidates.contains(prefix + fileStem)
        ? Optional.of(prefix + fileStem)
        : candidates.stream().findFirst();
  }

  private static void collect(
      List<? extends Tree> trees, String prefix, List<String> all, List<String> withMain) {
    for (Tree tree : trees) {
      if (tree instanceof ClassTree type) {
        String name = prefix + type.getSimpleName();
        all.add(name);
        for (Tree member : type.getMembers()) {
          if (member instanceof MethodTree method && method.getName().contentEquals("main")) {
            withMain.add(name);
          }
        }
        collect(type.getMembers(), name + "$", all, withMain);
      }
    }
  }

  /** Whether the file has the {@code Rank} or {@code Size} that nearly every MPJ program calls. */
  boolean looksLikeMpj() {
    TreeScanner<Boolean, @Nullable Void> scanner =
        new TreeScanner<>() {
          @Override
          public Boolean visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
            return select.getIdentifier().contentEquals("Rank")
                || select.getIdentifier().contentEquals("Size")
                || Boolean.TRUE.equals(super.visitMemberSelect(select, null));
          }

          @Override
          public Boolean reduce(Boolean one, Boolean other) {
            return Boolean.TRUE.equals(one) || Boolean.TRUE.equals(other);
          }
        };
    return Boolean.TRUE.equals(scanner.scan(unit, null));
  }
}
