package dev.huddlempi.cli;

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

  private final ClassPath classPath;
  private final Set<String> seen = new HashSet<>();
  private final Queue<String> unread = new ArrayDeque<>();

  private boolean usesPackageMpi;
  private boolean ignoresExceptions;
  private boolean loadsByName;

  DialectFinder(ClassPath classPath) {
    this.classPath = classPath;
  }

  /**
   * The dialect of an MPI library that the user has put on the class path, if there is just one.
   */
  static Optional<Dialect> ofLibrary(ClassPath classPath) {
    boolean mpj = classPath.contains("mpi/User_function");
    return mpj == classPath.contains("mpi/UserFunction")
        ? Optional.empty()
        : Optional.of(mpj ? Dialect.MPJ : Dialect.OPENMPI);
  }

  /**
   * @param mainClass an internal name
   * @param likely the answer for a program that fits both dialects of package {@code mpi}
   */
  Dialect find(String mainClass, Dialect likely) throws IOException {
    visit(mainClass);
    Optional<Dialect> found = search();
    if (found.isEmpty() && loadsByName) {
      classPath
          .classesNear(mainClass.substring(0, mainClass.indexOf('/') + 1))
          .forEach(this::visit);
      found = search();
    }
    if (found.isPresent()) {
      return found.get();
    }
    if (usesPackageMpi) {
      return ignoresExceptions ? Dialect.MPJ : likely;
    }
    return ofLibrary(classPath).orElse(Dialect.HUDDLE);
  }

  private void visit(String name) {
    if (!name.startsWith("java/")
        && !name.startsWith("[")
        && !MpiNames.isLibraryClass(name)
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
        // It tells nothing. If a rank needs the class, its JVM will say what is wrong with it.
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
        usesMpi |= MpiNames.isLibraryClass(name);
        found = MpiNames.ofClass(name);
        visit(name);
      } else if (tag == FIELD || tag == METHOD) {
        String owner = reader.readClass(offset, text);
        String name = reader.readUTF8(reader.getItem(reader.readUnsignedShort(offset + 2)), text);
        loadsByName |= LOADING_METHODS.contains(name) || owner.equals("java/util/ServiceLoader");
        found = tag == FIELD ? MpiNames.ofField(owner, name) : MpiNames.ofMethod(owner, name);
      }
      if (found.isPresent()) {
        return found;
      }
    }
    usesPackageMpi |= usesMpi;
    ignoresExceptions |= usesMpi && UnguardedCalls.existIn(reader);
    return usesApi && !usesPackageMpi ? Optional.of(Dialect.HUDDLE) : Optional.empty();
  }
}
