package dev.huddlempi.trace;

import dev.huddlempi.launcher.jvm.ClassFileFinder;
import dev.huddlempi.launcher.jvm.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Rewrites a program's own classes: its main class, and those that this refers to, and so on. */
public final class ProgramClasses {
  /** The tag of a class in a constant pool, from section 4.4 of the JVM specification. */
  private static final int CLASS_TAG = 7;

  /** Changes the code of one class. It may need up to two more slots of the operand stack. */
  public abstract static class Rewriter extends ClassVisitor {
    /** Whether the class needs its copy. */
    protected boolean changed;

    protected Rewriter(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }
  }

  private ProgramClasses() {}

  /**
   * Returns the code's in-memory classes, with a copy of each class that a rewriter has changed.
   *
   * @param inJars whether to rewrite the classes in jars too, except in signed or sealed ones
   */
  public static Map<String, byte[]> rewrite(
      Program.Code code, boolean inJars, Function<ClassVisitor, Rewriter> rewriter)
      throws IOException {
    Map<String, byte[]> classes = new HashMap<>(code.compiled());
    Deque<String> queue = new ArrayDeque<>(List.of(code.mainClass().replace('.', '/')));
    Set<String> seen = new HashSet<>(queue);
    List<Path> path = new ArrayList<>();
    for (Path entry : code.classPath().subList(code.ownJars().size(), code.classPath().size())) {
      if (entry.toFile().isDirectory() || (inJars && isPlainJar(entry))) {
        path.add(entry);
      }
    }
    try (var huddle = new ClassFileFinder(Map.of(), code.ownJars());
        var own = new ClassFileFinder(code.compiled(), path)) {
      for (String name = queue.poll(); name != null; name = queue.poll()) {
        byte[] bytes = own.read(name).orElse(null);
        // A program's jar may hold a copy of an MPI library, which Huddle's own jars hide.
        if (bytes == null || huddle.contains(name)) {
          continue;
        }
        try {
          ClassReader reader = new ClassReader(bytes);
          referencedBy(reader).stream().filter(seen::add).forEach(queue::add);
          ClassWriter writer = new ClassWriter(0);
          Rewriter visitor = rewriter.apply(writer);
          reader.accept(visitor, 0);
          if (visitor.changed) {
            classes.put(name + ".class", writer.toByteArray());
          }
        } catch (IllegalArgumentException | IndexOutOfBoundsException tooNewOrTooLarge) {
          // The class stays as it is.
        }
      }
    }
    return classes;
  }

  /** Whether a file is a jar that is neither signed nor sealed. */
  private static boolean isPlainJar(Path file) throws IOException {
    if (!file.toFile().isFile()) {
      return false;
    }
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      Manifest manifest = jar.getManifest();
      return manifest == null
          || (manifest.getEntries().isEmpty()
              && manifest.getMainAttributes().getValue("Sealed") == null);
    }
  }

  private static List<String> referencedBy(ClassReader reader) {
    List<String> names = new ArrayList<>();
    char[] text = new char[reader.getMaxStringLength()];
    for (int index = 1; index < reader.getItemCount(); index++) {
      // The slot after a long or a double has no offset.
      int offset = reader.getItem(index);
      if (offset != 0 && reader.readByte(offset - 1) == CLASS_TAG) {
        names.add(reader.readUTF8(offset, text));
      }
    }
    return names;
  }
}
