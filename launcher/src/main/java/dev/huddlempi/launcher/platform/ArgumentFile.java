package dev.huddlempi.launcher.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Passes words to {@code java} or {@code javac} in a file, where a command line cannot. */
public final class ArgumentFile {
  /** Linux allows one word of a command 128 KiB. */
  private static final int MAX_CHARS = 16_000;

  private ArgumentFile() {}

  /**
   * What to put on the command line so that {@code java} gets these words unchanged: the words, or
   * the name of a new file that holds them. Windows always needs the file. There a command has at
   * most 32,767 characters, and {@code java} itself removes quotes and expands wildcards.
   */
  public static List<String> passing(List<String> words, Path file) throws IOException {
    long chars = 0;
    for (String word : words) {
      chars += word.length();
    }
    if (!OperatingSystem.IS_WINDOWS && chars <= MAX_CHARS) {
      return words;
    }
    return List.of("@" + Files.write(JobDirectory.createPrivateFile(file), encode(words)));
  }

  /** The content of a file that {@code java @file} reads as these words. */
  public static byte[] encode(List<String> words) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String word : words) {
      if (!Encodings.NATIVE.newEncoder().canEncode(word)) {
        throw new IOException(
            "java takes its arguments in %s, which cannot spell %s"
                .formatted(Encodings.NATIVE, word));
      }
      String escaped =
          word.replace("\\", "\\\\")
              .replace("\"", "\\\"")
              .replace("\n", "\\n")
              .replace("\r", "\\r");
      text.append('"').append(escaped).append("\"\n");
    }
    return text.toString().getBytes(Encodings.NATIVE);
  }
}
