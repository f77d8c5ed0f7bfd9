package dev.huddlempi.trace.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.trace.format.CallSite;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the text of a program's lines while it runs, since the files may change afterwards. */
final class SourceLines {
  private static final int MAX_CHARS = 200;

  private final List<String> roots;
  private final Map<String, List<String>> files = new HashMap<>();

  SourceLines(Path first) {
    roots = List.of(first.toAbsolutePath().toString(), ".", "src", "src/main/java");
  }

  /** The text of a site's line; empty if there is no such file or line. */
  String text(CallSite site) {
    String className = site.className();
    String file = site.file();
    int line = site.line();
    String directory = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
    List<String> lines = files.computeIfAbsent(directory + file, path -> read(path, file));
    String text = line >= 1 && line <= lines.size() ? lines.get(line - 1).strip() : "";
    return text.substring(0, Math.min(text.length(), MAX_CHARS));
  }

  private List<String> read(String inPackage, String fileName) {
    for (String root : roots) {
      for (File file : List.of(new File(root, inPackage), new File(root, fileName))) {
        try {
          if (file.isFile()) {
            return new String(Files.readAllBytes(file.toPath()), UTF_8).lines().toList();
          }
        } catch (IOException unreadable) {
          // The journal then has the file and line number, but not the text.
        }
      }
    }
    return List.of();
  }
}
