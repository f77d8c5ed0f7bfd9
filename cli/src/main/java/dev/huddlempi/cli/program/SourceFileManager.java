package dev.huddlempi.cli.program;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Lets the compiler find the sources around a main file, and keeps the class files in memory. */
final class SourceFileManager extends ForwardingJavaFileManager<JavaFileManager> {
  private final Path mainFile;
  private final String mainPackage;
  private final Path root;

  /** The package whose sources lie directly in the root. */
  private final String rootPackage;

  private final Map<String, byte[]> written = new HashMap<>();

  SourceFileManager(JavaFileManager standard, Path mainFile, String mainPackage) {
    super(standard);
    this.mainFile = mainFile;
    this.mainPackage = mainPackage;
    Path directory = mainFile.resolveSibling("");
    Path packagePath = Path.of(mainPackage.replace('.', '/'));
    // A file that declares a package need not lie in that package's directory.
    boolean inPlace = directory.toAbsolutePath().normalize().endsWith(packagePath);
    root = inPlace ? directory.resolve("../".repeat(packagePath.getNameCount())) : directory;
    rootPackage = inPlace ? "" : mainPackage;
  }

  Path root() {
    return root;
  }

  /** The class files, by their names in a jar. */
  Map<String, byte[]> written() {
    return written;
  }

  @Override
  public boolean hasLocation(Location location) {
    return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<Kind> kinds, boolean recurse) throws IOException {
    if (location != StandardLocation.SOURCE_PATH) {
      return super.list(location, packageName, kinds, recurse);
    }
    List<JavaFileObject> sources = new ArrayList<>();
    Path directory = directoryOf(packageName);
    String[] names = directory.toAbsolutePath().toFile().list();
    // If the root holds a named package, its files are not also in the unnamed one.
    if (names != null
        && kinds.contains(Kind.SOURCE)
        && (rootPackage.isEmpty() || !packageName.isEmpty())) {
      for (String name : names) {
        if (isClassSource(name) && !isMainFile(packageName, name)) {
          sources.add(new SourceFile(directory.resolve(name), packageName));
        }
      }
    }
    return sources;
  }

  private static boolean isClassSource(String fileName) {
    int stem = fileName.length() - Kind.SOURCE.extension.length();
    return fileName.endsWith(Kind.SOURCE.extension)
        && SourceVersion.isIdentifier(fileName.substring(0, stem));
  }

  private boolean isMainFile(String packageName, String fileName) {
    return packageName.equals(mainPackage) && mainFile.endsWith(fileName);
  }

  private Path directoryOf(String packageName) {
    if (packageName.equals(mainPackage)) {
      return mainFile.resolveSibling("");
    }
    boolean belowRoot = !rootPackage.isEmpty() && packageName.startsWith(rootPackage + ".");
    String relative = belowRoot ? packageName.substring(rootPackage.length() + 1) : packageName;
    return root.resolve(relative.replace('.', '/'));
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof SourceFile source
        ? source.binaryName()
        : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject one, FileObject other) {
    return one.toUri().equals(other.toUri());
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, Kind kind, FileObject sibling) {
    String name = className.replace('.', '/') + kind.extension;
    return new SimpleJavaFileObject(URI.create("memory:///output"), kind) {
      @Override
      public OutputStream openOutputStream() {
        return new ByteArrayOutputStream() {
          @Override
          public void close() {
            written.put(name, toByteArray());
          }
        };
      }
    };
  }
}
