package dev.huddlempi.junit.job;

import dev.huddlempi.launcher.platform.Encodings;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Supplier;

/**
 * Passes the ranks' output to System.out or System.err, and keeps its tail for failure reports. It
 * looks the stream up for each write, since build tools replace it from test to test.
 */
final class OutputRelay extends OutputStream {
  private static final int KEPT_CHARS = 16 * 1024;

  private final Supplier<PrintStream> target;
  private final StringBuilder kept = new StringBuilder();

  OutputRelay(Supplier<PrintStream> target) {
    this.target = target;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    PrintStream stream = target.get();
    stream.write(bytes, offset, length);
    stream.flush();
    keep(new String(bytes, offset, length, Encodings.of(Encodings.STDERR)));
  }

  synchronized void keep(String text) {
    kept.append(text).delete(0, Math.max(0, kept.length() - KEPT_CHARS));
  }

  /** Returns the text kept since the last call. */
  synchronized String take() {
    String text = kept.toString().strip();
    kept.setLength(0);
    return text;
  }
}
