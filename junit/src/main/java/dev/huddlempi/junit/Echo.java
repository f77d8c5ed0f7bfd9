package dev.huddlempi.junit;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.function.Supplier;

/**
 * Passes the ranks' output to a stream that the build may replace at any time, and keeps its end.
 */
final class Echo extends OutputStream {
  private static final int KEPT_CHARS = 16 * 1024;

  private final Supplier<PrintStream> target;
  private final StringBuilder kept = new StringBuilder();

  Echo(Supplier<PrintStream> target) {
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
    keep(new String(bytes, offset, length, Charset.defaultCharset()));
  }

  synchronized void keep(String text) {
    kept.append(text).delete(0, Math.max(0, kept.length() - KEPT_CHARS));
  }

  /** What has come since the last time. */
  synchronized String take() {
    String text = kept.toString().strip();
    kept.setLength(0);
    return text;
  }
}
