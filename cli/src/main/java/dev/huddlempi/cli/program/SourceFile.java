package dev.huddlempi.cli.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;

/** A source file in UTF-8. It tolerates bytes of other encodings, which old comments often have. */
final class SourceFile extends SimpleJavaFileObject {
  private static final String BYTE_ORDER_MARK = "\ufeff";

  private final Path path;
  private final String binaryName;

  SourceFile(Path path, String packageName) {
    super(path.toUri(), Kind.SOURCE);
    this.path = path;
    binaryName = (packageName.isEmpty() ? "" : packageName + ".") + stem(path);
  }

  static String stem(Path path) {
    String name = path.toFile().getName();
    return name.substring(0, name.length() - Kind.SOURCE.extension.length());
  }

  String binaryName() {
    return binaryName;
  }

  @Override
  public String getName() {
    return path.toString();
  }

  @Override
  public String getCharContent(boolean ignoreEncodingErrors) throws IOException {
    String text = new String(Files.readAllBytes(path), UTF_8);
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  /** As with {@code java File.java}, a public class need not be named after its file. */
  @Override
  public boolean isNameCompatible(String simpleName, Kind otherKind) {
    return otherKind == Kind.SOURCE && (!simpleName.contains("-") || simpleName.equals(stem(path)));
  }
}
