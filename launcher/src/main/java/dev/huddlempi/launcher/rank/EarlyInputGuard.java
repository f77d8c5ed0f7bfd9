package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.platform.ExitStatus;
import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A rank's standard input in a job that plain {@code java} has started. The starting JVM has run
 * the program up to Init too. So if a rank reads before Init, the starting JVM has already taken
 * that input. The job then ends, since rank 0 would otherwise miss the input without a word.
 */
public final class EarlyInputGuard extends FilterInputStream {
  /** Set in the environment of the ranks that need this guard. */
  public static final String VARIABLE = "HUDDLE_INPUT_SHARED";

  private static final int FILE_TYPE_BITS = 0xf000;
  private static final int CHARACTER_DEVICE = 0x2000;

  private final RankProcess process;

  private EarlyInputGuard(RankProcess process) {
    super(System.in);
    this.process = process;
  }

  /**
   * What the starting JVM adds to its ranks' environment. A terminal or /dev/null loses nothing.
   */
  public static Map<String, String> environment() {
    try {
      int mode = (int) Files.getAttribute(Path.of("/dev/stdin"), "unix:mode");
      if ((mode & FILE_TYPE_BITS) == CHARACTER_DEVICE) {
        return Map.of();
      }
    } catch (IOException | UnsupportedOperationException notUnix) {
      // The input may be a pipe or a file.
    }
    return Map.of(VARIABLE, "true");
  }

  static void guard(RankProcess process) {
    if (process.parent().isEmpty() && System.getenv(VARIABLE) != null) {
      System.setIn(new EarlyInputGuard(process));
    }
  }

  @Override
  public int read() throws IOException {
    checkPastInit();
    return in.read();
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    checkPastInit();
    return in.read(bytes, offset, length);
  }

  @Override
  public int available() throws IOException {
    checkPastInit();
    return in.available();
  }

  private void checkPastInit() {
    if (!process.hasJoined()) {
      process.fail(
          ExitStatus.FAILURE,
          "huddle: the program reads its input before Init, where the JVM that starts the ranks"
              + " takes it from rank 0. Call Init first, or start the program with huddle run.");
    }
  }
}
