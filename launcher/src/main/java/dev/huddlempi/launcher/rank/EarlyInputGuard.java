package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.protocol.RankEnvironment;
import java.io.FilterInputStream;
import java.io.IOException;

/**
 * A rank's standard input in a job that plain {@code java} has started. The starting JVM has run
 * the program up to Init too. So if a rank reads before Init, the starting JVM has already taken
 * that input. The job then ends, since rank 0 would otherwise miss the input without any error.
 */
public final class EarlyInputGuard extends FilterInputStream {
  private final RankProcess process;

  private EarlyInputGuard(RankProcess process) {
    super(System.in);
    this.process = process;
  }

  static void install(RankProcess process) {
    if (process.parent().isEmpty()
        && System.getenv(RankEnvironment.INPUT_SHARED_VARIABLE) != null) {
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
    if (!process.hasCalledInit()) {
      process.fail(
          ExitStatus.FAILURE,
          "huddle: the program reads its input before Init, where the JVM that starts the ranks"
              + " takes it from rank 0. Call Init first, or start the program with huddle run.");
    }
  }
}
