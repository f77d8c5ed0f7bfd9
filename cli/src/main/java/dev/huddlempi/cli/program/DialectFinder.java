package dev.huddlempi.cli.program;

import dev.huddlempi.launcher.jvm.ClassFileFinder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.objectweb.asm.ClassReader;

/**
 * Finds a program's dialect from its class files. It follows references outwards from the main
 * class, and stops at the first class that names something which only one API has.
 */
final class DialectFinder {
  private static final String API_PACKAGE = "dev/huddlempi/";

  // Constant pool tags, from section 4.4 of the JVM specification.
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;

  private static final Set<String> LOADING_METHODS = Set.of("forName", "loadClass");

  private final ClassFileFinder classPath;
  private final Set<String> seen = new HashSet<>();
  private final Queue<String> unread = new ArrayDeque<>();

  private boolean usesPackageMpi;
  private boolean hasUncheckedInit;
  private boolean loadsByName;

  DialectFinder(ClassFileFinder classPath) {
    this.classPath = classPath;
  }

  /** The dialect of an MPI library on the user's class path, if there is just one. */
  static Optional<Dialect> ofLibrary(ClassFileFinder classPath) {
    boolean mpj = classPath.contains("mpi/User_function");
    return mpj == classPath.contains("mpi/UserFunction")
        ? Optional.empty()
        : Optional.of(mpj ? Dialect.MPJ : Dialect.OPENMPI);
  }

  /**
   * Returns the dialect of the program with this main class, given by its internal name.
   *
   * @param likely the answer for a program that fits both dialects of package {@code mpi}
   */
  Dialect find(String mainClass, Dialect likely) throws IOException {
    enqueue(mainClass);
    Optional<Dialect> found = search();
    if (found.isEmpty() && loadsByName) {
      classPath
          .classesNear(mainClass.substring(0, mainClass.indexOf('/') + 1))
          .forEach(this::enqueue);
      found = search();
    }
    if (found.isPresent()) {
      return found.get();
    }
    if (usesPackageMpi) {
      return hasUncheckedInit ? Dialect.MPJ : likely;
    }
    return ofLibrary(classPath).orElse(Dialect.HUDDLE);
  }

  private void enqueue(String name) {
    if (!name.startsWith("java/")
        && !name.startsWith("[")
        && !DialectNames.isLibraryClass(name)
        && seen.add(name)) {
      unread.add(name);
    }
  }

  private Optional<Dialect> search() throws IOException {
    while (!unread.isEmpty()) {
      Optional<byte[]> file = classPath.read(unread.remove());
      try {
        Optional<Dialect> found = file.isPresent() ? examine(file.get()) : Optional.empty();
        if (found.isPresent()) {
          return found;
        }
      } catch (IllegalArgumentException | IndexOutOfBoundsException damagedOrTooNew) {
        // The class is skipped. If a rank needs it, that JVM will say what is wrong with it.
      }
    }
    return Optional.empty();
  }

  private Optional<Dialect> examine(byte[] file) {
    ClassReader reader = new ClassReader(file);
    char[] text = new char[reader.getMaxStringLength()];
    boolean usesApi = false;
    boolean usesMpi = false;
    for (int index = 1; index < reader.getItemCount(); index++) {
      // The slot after a long or a double has no offset.
      int offset = reader.getItem(index);
      int tag = offset == 0 ? 0 : reader.readByte(offset - 1);
      Optional<Dialect> found = Optional.empty();
      if (tag == CLASS) {
        String name = reader.readUTF8(offset, text);
        usesApi |= name.startsWith(API_PACKAGE) && name.indexOf('/', API_PACKAGE.length()) < 0;
        usesMpi |= DialectNames.isLibraryClass(name);
        found = DialectNames.ofClass(name);
        enqueue(name);
      } else if (tag == FIELD || tag == METHOD) {
        String owner = reader.readClass(offset, text);
        String name = reader.readUTF8(reader.getItem(reader.readUnsignedShort(offset + 2)), text);
        loadsByName |= LOADING_METHODS.contains(name) || owner.equals("java/util/ServiceLoader");
        found =
            tag == FIELD ? DialectNames.ofField(owner, name) : DialectNames.ofMethod(owner, name);
      }
      if (found.isPresent()) {
        return found;
      }
    }
    usesPackageMpi |= usesMpi;
    hasUncheckedInit |= usesMpi && UncheckedInitFinder.existsIn(reader);
    return usesApi && !usesPackageMpi ? Optional.of(Dialect.HUDDLE) : Optional.empty();
  }
}
