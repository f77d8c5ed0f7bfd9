package dev.huddlempi.launcher;

import java.io.FilterInputStream;
import java.io.IOException;

/**
 * Rank 0's standard input in a job that plain {@code java} has started. The JVM that started the
 * job has run the program up to Init too. So a read before Init shows that this JVM has taken input
 * which the rank would silently miss, and the job ends instead.
 */
final class EarlyInput extends FilterInputStream {
  /** Set in the environment of such ranks, unless a user can simply type the input again. */
  static final String VARIABLE = "HUDDLE_INPUT_SHARED";

  private final RankProcess process;

  private EarlyInput(RankProcess process) {
    super(System.in);
    this.process = process;
  }

  static void guard(RankProcess process) {
    if (process.rank() == 0 && System.getenv(VARIABLE) != null) {
      System.setIn(new EarlyInput(process));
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

  private void checkPastInit() {
    if (!process.hasJoined()) {
      process.fail(
          ExitStatus.FAILURE,
          "huddle: rank 0 reads its input before Init, but the JVM that started the ranks has"
              + " already taken that input. Call Init first, or start the program with huddle run.");
    }
  }
}
