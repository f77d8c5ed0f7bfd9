package dev.huddlempi.tests.harness;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what HotSpot writes with {@code -XX:+LogCompilation}. */
public final class CompilerLog {
  private static final Pattern CLASS = Pattern.compile("<klass id='(\\d+)' name='([^']+)'");
  private static final Pattern METHOD =
      Pattern.compile("<method id='(\\d+)' holder='(\\d+)' name='([^']+)'");

  /** Only C2 gives the number of uses when it parses a method. */
  private static final Pattern PARSED_BY_C2 = Pattern.compile("<parse method='(\\d+)' uses=");

  private CompilerLog() {}

  /** The options that make each JVM write a log of its own into a directory. */
  public static Object[] options(Path directory) {
    return new Object[] {
      "-XX:+UnlockDiagnosticVMOptions",
      "-XX:+LogCompilation",
      "-XX:LogFile=" + directory.resolve("compiler-%p.xml")
    };
  }

  /**
   * The methods that C2 has compiled, alone or inlined, as {@code package.Class::method}. A
   * compilation that C2 gave up, as Huddle's hints make it do for most methods, does not count.
   */
  public static Set<String> compiledByC2(Path log) throws IOException {
    Set<String> compiled = new TreeSet<>();
    Set<String> parsed = new TreeSet<>();
    Map<String, String> names = new HashMap<>();
    for (String line : Files.readAllLines(log, StandardCharsets.ISO_8859_1)) {
      Matcher type = CLASS.matcher(line);
      Matcher method = METHOD.matcher(line);
      Matcher parse = PARSED_BY_C2.matcher(line);
      if (line.startsWith("<task ")) {
        parsed.clear();
      } else if (type.lookingAt()) {
        names.put(type.group(1), type.group(2).replace('/', '.'));
      } else if (method.lookingAt()) {
        names.put(method.group(1), names.get(method.group(2)) + "::" + method.group(3));
      } else if (parse.lookingAt()) {
        parsed.add(names.get(parse.group(1)));
      } else if (line.startsWith("<failure ")) {
        // C2 may start again with fewer optimisations, or leave the method to C1.
        parsed.clear();
      } else if (line.startsWith("<task_done success='1'")) {
        compiled.addAll(parsed);
      }
    }
    return compiled;
  }
}
