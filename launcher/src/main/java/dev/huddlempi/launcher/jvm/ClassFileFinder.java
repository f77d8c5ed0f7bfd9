package dev.huddlempi.launcher.jvm;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads the class files of a program as its ranks would find them, without loading any. */
public final class ClassFileFinder implements Closeable {
  public static final String SUFFIX = ".class";

  private final Map<String, byte[]> compiled;
  private final List<Path> entries;
  private final URLClassLoader loader;

  public ClassFileFinder(Map<String, byte[]> compiled, List<Path> entries) throws IOException {
    this.compiled = compiled;
    this.entries = entries;
    loader = loaderOf(entries, null);
  }

  public static URLClassLoader loaderOf(List<Path> entries, @Nullable ClassLoader parent)
      throws IOException {
    URL[] urls = new URL[entries.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = entries.get(i).toUri().toURL();
    }
    return new URLClassLoader(urls, parent);
  }

  public static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException missing) {
      return false;
    }
  }

  /** Whether there is a class of this internal name, such as {@code a/b/Main}. */
  public boolean contains(String name) {
    return compiled.containsKey(name + SUFFIX) || loader.findResource(name + SUFFIX) != null;
  }

  public Optional<byte[]> read(String name) throws IOException {
    byte[] bytes = compiled.get(name + SUFFIX);
    if (bytes != null || !contains(name)) {
      return Optional.ofNullable(bytes);
    }
    try (InputStream file = loader.getResourceAsStream(name + SUFFIX)) {
      return file == null ? Optional.empty() : Optional.of(file.readAllBytes());
    }
  }

  /**
   * Lists the classes in all jars, and in the directories those of a package and its subpackages.
   * The unnamed package's subdirectories are skipped, since they may be a user's whole home.
   */
  public List<String> classesNear(String packagePath) throws IOException {
    List<String> files = new ArrayList<>();
    for (Path entry : entries) {
      if (Files.isRegularFile(entry)) {
        try (ZipFile jar = new ZipFile(entry.toFile())) {
          jar.stream().map(ZipEntry::getName).forEach(files::add);
        }
      } else if (Files.isDirectory(entry.resolve(packagePath))) {
        int depth = packagePath.isEmpty() ? 1 : Integer.MAX_VALUE;
        try (Stream<Path> tree = Files.walk(entry.resolve(packagePath), depth)) {
          tree.map(file -> entry.relativize(file).toString().replace(File.separatorChar, '/'))
              .forEach(files::add);
        }
      }
    }
    return files.stream()
        .filter(file -> file.endsWith(SUFFIX))
        .map(file -> file.substring(0, file.length() - SUFFIX.length()))
        .toList();
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
