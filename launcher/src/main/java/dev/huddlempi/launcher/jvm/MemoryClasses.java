package dev.huddlempi.launcher.jvm;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The classes of a program that lie in no file of the class path, as under jshell or {@code java
 * Main.java}. Ranks need copies of them.
 */
public final class MemoryClasses {
  /** A class's name in a constant, alone or within a descriptor. */
  private static final Pattern NAME = Pattern.compile("^[^(\\[;]+$|(?<=L)[^;<]+(?=[;<])");

  /** jshell wraps each snippet in a class of this form. */
  private static final Pattern SNIPPET = Pattern.compile("REPL/\\$JShell\\$\\w+");

  private final Map<String, byte[]> files = new HashMap<>();
  private final List<Field> shellVariables = new ArrayList<>();

  private final Set<String> seen = new HashSet<>();

  /** Adds a class and those that it refers to, directly or not, as far as they lie in no file. */
  public void add(Class<?> type) throws IOException {
    ClassLoader loader = type.getClassLoader();
    if (type.isArray()) {
      add(type.getComponentType());
    } else if (loader != null) {
      addAll(type.getName().replace('.', '/'), loader);
    }
  }

  private void addAll(String first, ClassLoader loader) throws IOException {
    Deque<String> queue = new ArrayDeque<>(List.of(first));
    for (String name = queue.poll(); name != null; name = queue.poll()) {
      URL location = seen.add(name) ? loader.getResource(name + ".class") : null;
      if (location != null && !isInFile(location)) {
        try (InputStream in = location.openStream()) {
          byte[] bytes = in.readAllBytes();
          files.put(name + ".class", bytes);
          queue.addAll(namesIn(bytes));
        }
        if (SNIPPET.matcher(name).matches()) {
          addVariables(name, loader);
        }
      }
    }
  }

  static boolean isInFile(URL location) {
    return location.toString().matches("(jrt|file):.*|jar:file:((?!!/).)*!/((?!!/).)*");
  }

  private void addVariables(String snippet, ClassLoader loader) throws IOException {
    try {
      for (Field field :
          Class.forName(snippet.replace('/', '.'), false, loader).getDeclaredFields()) {
        if (!Modifier.isFinal(field.getModifiers())) {
          shellVariables.add(field);
        }
      }
    } catch (ClassNotFoundException e) {
      throw new IOException("jshell has no class " + snippet, e);
    }
  }

  /**
   * All that may name a class in the constant pool. Section 4.4 of the JVM specification has the
   * tags.
   */
  private static List<String> namesIn(byte[] classFile) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile));
    in.skipNBytes(8);
    List<String> names = new ArrayList<>();
    for (int left = in.readUnsignedShort() - 1; left > 0; left--) {
      switch (in.readUnsignedByte()) {
        case 1 ->
            NAME.matcher(in.readUTF())
                .results()
                .map(MatchResult::group)
                .filter(MemoryClasses::isClassName)
                .forEach(names::add);
        case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 5, 6 -> {
          // A long or a double takes two entries.
          in.skipNBytes(8);
          left--;
        }
        default -> in.skipNBytes(4);
      }
    }
    return names;
  }

  private static boolean isClassName(String text) {
    return text.chars().allMatch(letter -> letter == '/' || Character.isJavaIdentifierPart(letter));
  }

  /** The static fields in which jshell keeps the variables that these classes use. */
  public List<Field> shellVariables() {
    return shellVariables;
  }

  /** The same program with these classes, and with the files of a loader, such as a plugin's. */
  public Program addTo(Program program, ClassLoader loader) {
    Map<String, byte[]> all = new HashMap<>(program.code().compiled());
    all.putAll(files);
    Set<Path> path = new LinkedHashSet<>(program.code().classPath());
    path.addAll(CurrentJvm.filesOf(loader));
    return program.withCode(new Program.Code(program.code().mainClass(), List.copyOf(path), all));
  }
}
