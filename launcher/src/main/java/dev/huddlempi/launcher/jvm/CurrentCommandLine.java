package dev.huddlempi.launcher.jvm;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.OwnArguments;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The program that this JVM was started with, and its arguments. The JVM keeps them only joined by
 * spaces, so the word boundaries are taken from another list that joins to the same text: the
 * arguments of Init, the command line that the system shows, or the parameter of {@code main}.
 *
 * @param program a main class, a jar or a source file
 */
public record CurrentCommandLine(JavaCommand.Form form, String program, List<String> arguments) {
  static final String SOURCE_LAUNCHER_PACKAGE = "jdk.compiler/com.sun.tools.javac.launcher";

  /** The main class of a JVM that runs a source file. Its name differs between JDKs. */
  static String sourceLauncherClass() {
    String command = System.getProperty("sun.java.command");
    return command.substring(command.indexOf('/') + 1, command.indexOf(' '));
  }

  /** {@code passed} is what the program gave to Init, which may differ from what main received. */
  public static CurrentCommandLine read(List<String> passed) throws LaunchException {
    String command = System.getProperty("sun.java.command", "");
    if (command.isEmpty()) {
      throw new LaunchException("this JVM was not started by the java command");
    }
    if (command.startsWith(SOURCE_LAUNCHER_PACKAGE)) {
      List<String> words = split(command.substring(command.indexOf(' ')), List.of());
      return new CurrentCommandLine(
          JavaCommand.Form.SOURCE, words.get(0), words.subList(1, words.size()));
    }
    String path = System.getProperty("java.class.path", "");
    if ((command + " ").startsWith(path + " ") && Files.isRegularFile(Path.of(path))) {
      return new CurrentCommandLine(
          JavaCommand.Form.JAR, path, split(command.substring(path.length()), passed));
    }
    String name = command.split(" ", 2)[0];
    return new CurrentCommandLine(
        JavaCommand.Form.CLASS,
        System.getProperty("jdk.module.main.class", name.replace('/', '.')),
        split(command.substring(name.length()), passed));
  }

  /** Splits a text in which every argument is preceded by a space. */
  private static List<String> split(String text, List<String> passed) throws LaunchException {
    Optional<List<String>> known =
        matchingSuffix(passed, text)
            .or(() -> matchingSuffix(OwnArguments.fromSystem(), text))
            .or(() -> matchingSuffix(expandArgumentFiles(OwnArguments.fromSystem()), text))
            .or(() -> fromMainFrame(text));
    if (known.isPresent()) {
      return known.get();
    }
    if (text.lastIndexOf(' ') == 0 && !OwnArguments.mayBeExpanded(text)) {
      return List.of(text.substring(1));
    }
    throw new LaunchException(
        "this JVM cannot tell where the program's arguments begin and end. Call Init on the main"
            + " thread, within main and before changing its arguments, or start the program with huddle run");
  }

  private static Optional<List<String>> fromMainFrame(String text) {
    Optional<List<String>> arguments = OwnArguments.fromMainFrame();
    return OwnArguments.mayBeExpanded(text)
        ? arguments
        : arguments.flatMap(words -> matchingSuffix(words, text));
  }

  private static Optional<List<String>> matchingSuffix(List<String> words, String text) {
    int first = words.size();
    int end = text.length();
    while (end > 0 && first > 0) {
      String word = " " + words.get(--first);
      end -= word.length();
      if (!text.startsWith(word, end)) {
        return Optional.empty();
      }
    }
    return end == 0 ? Optional.of(words.subList(first, words.size())) : Optional.empty();
  }

  /** Replaces each {@code @file} with the words that it holds. */
  private static List<String> expandArgumentFiles(List<String> words) {
    List<String> all = new ArrayList<>();
    for (String word : words) {
      if (!word.startsWith("@")) {
        all.add(word);
        continue;
      }
      try {
        StreamTokenizer file =
            new StreamTokenizer(new StringReader(Files.readString(Path.of(word.substring(1)))));
        file.resetSyntax();
        file.wordChars('!', Character.MAX_VALUE);
        file.whitespaceChars(0, ' ');
        file.commentChar('#');
        file.quoteChar('"');
        file.quoteChar('\'');
        while (file.nextToken() != StreamTokenizer.TT_EOF) {
          all.add(file.sval);
        }
      } catch (IOException noFile) {
        all.add(word);
      }
    }
    return all;
  }
}
