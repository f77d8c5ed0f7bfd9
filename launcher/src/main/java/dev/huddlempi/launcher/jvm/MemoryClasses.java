package dev.huddlempi.launcher.jvm;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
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

  private MemoryClasses() {}

  /** Those that a class or a lambda refers to, directly or not. */
  public static MemoryClasses usedBy(Class<?> type) throws IOException {
    MemoryClasses classes = new MemoryClasses();
    ClassLoader loader = type.getClassLoader();
    // A lambda's class has no file. Its code is in the class after which it is named.
    Deque<String> queue =
        new ArrayDeque<>(List.of(type.getName().split("\\$\\$Lambda", 2)[0].replace('.', '/')));
    Set<String> seen = new HashSet<>(queue);
    for (String name = queue.poll(); name != null; name = queue.poll()) {
      URL location = loader.getResource(name + ".class");
      if (location != null && !isInFile(location)) {
        try (InputStream in = location.openStream()) {
          byte[] bytes = in.readAllBytes();
          classes.files.put(name + ".class", bytes);
          namesIn(bytes).stream().filter(seen::add).forEach(queue::add);
        }
        if (SNIPPET.matcher(name).matches()) {
          classes.addVariables(name, loader);
        }
      }
    }
    return classes;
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

  public Program addTo(Program program) {
    Map<String, byte[]> all = new HashMap<>(program.code().compiled());
    all.putAll(files);
    return program.withCode(
        new Program.Code(program.code().mainClass(), program.code().classPath(), all));
  }
}
