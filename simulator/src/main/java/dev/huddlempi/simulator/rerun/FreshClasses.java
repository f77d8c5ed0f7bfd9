package dev.huddlempi.simulator.rerun;

import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.security.cert.Certificate;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Defines the classes of a program and of its dialect anew, so that their static fields start
 * fresh. The JDK's classes and the rest of Huddle's come from the class path, as usual.
 */
final class FreshClasses extends SecureClassLoader {
  private static final ClassLoader CLASS_PATH = ClassLoader.getSystemClassLoader();
  private static final Map<String, Optional<ClassFile>> FILES = new ConcurrentHashMap<>();

  /** How the URL of a class in one of Huddle's own jars starts. */
  private static final String HUDDLE_JARS =
      "jar:"
          + FreshClasses.class
              .getProtectionDomain()
              .getCodeSource()
              .getLocation()
              .toString()
              .replaceFirst("[^/]*$", "huddle-");

  @SuppressWarnings("ArrayRecordComponent") // Class files are never compared.
  private record ClassFile(byte[] bytes, CodeSource source) {}

  FreshClasses() {
    super(CLASS_PATH);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Optional<ClassFile> file = FILES.computeIfAbsent(name, FreshClasses::read);
    if (file.isEmpty()) {
      return CLASS_PATH.loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      byte[] bytes = file.get().bytes;
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length, file.get().source);
    }
  }

  /** Empty for a class that all runs share. */
  private static Optional<ClassFile> read(String name) {
    String path = name.replace('.', '/') + ".class";
    // With --report, the API is not in its usual jar but in an instrumented copy.
    boolean shared = name.startsWith("java.") || name.matches("dev\\.huddlempi\\.[^.]+");
    URL url = shared ? null : CLASS_PATH.getResource(path);
    if (url == null || url.getProtocol().equals("jrt") || url.toString().startsWith(HUDDLE_JARS)) {
      return Optional.empty();
    }
    try (InputStream bytes = CLASS_PATH.getResourceAsStream(path)) {
      return Optional.of(new ClassFile(bytes.readAllBytes(), sourceOf(url, path)));
    } catch (IOException unreadable) {
      throw new LinkageError("cannot read " + url, unreadable);
    }
  }

  /** The jar or directory in which a class file lies. */
  private static CodeSource sourceOf(URL file, String path) throws MalformedURLException {
    String text = file.toString();
    String entry =
        text.startsWith("jar:")
            ? text.substring("jar:".length(), text.lastIndexOf("!/"))
            : text.replaceFirst("(/[^/]*){" + path.split("/", -1).length + "}$", "/");
    return new CodeSource(URI.create(entry).toURL(), (Certificate[]) null);
  }
}
