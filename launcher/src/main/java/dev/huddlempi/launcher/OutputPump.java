package dev.huddlempi.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Carries one output stream of a rank to the launcher's, in whole lines. */
final class OutputPump extends Thread {
  private static final int FIRST_BUFFER_BYTES = 8 * 1024;

  /** A longer line is passed on in pieces. */
  private static final int MAX_LINE_BYTES = 1024 * 1024;

  /** Text without a newline is taken for a prompt once it is this old. */
  private static final long PROMPT_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  /** A pipe that stays open and silent this long after its rank's end is held by a stranger. */
  private static final long SILENCE_MILLIS = 500;

  private final Process process;
  private final InputStream source;
  private final LineSink.Writer writer;
  private final boolean mayPrompt;
  private final Thread watcher = Thread.currentThread();

  private byte[] buffer = new byte[FIRST_BUFFER_BYTES];
  private int held;
  private long heldSince;

  /** Odd while the pump waits for input. */
  private volatile int phase;

  /** The thread that creates the pump is woken when the process has ended. */
  OutputPump(Process process, InputStream source, LineSink.Writer writer, boolean mayPrompt) {
    super("huddle-output");
    this.process = process;
    this.source = source;
    this.writer = writer;
    this.mayPrompt = mayPrompt;
    setDaemon(true);
  }

  @Override
  public void run() {
    try {
      pump();
      process.waitFor();
      LockSupport.unpark(watcher);
    } catch (InterruptedException e) {
      // The watcher also finds the end at its next tick.
    }
  }

  private void pump() {
    try (source) {
      for (int count = read(); count >= 0; count = read()) {
        take(count);
        if (mayPrompt && held > 0 && isPrompt()) {
          pass(held);
        }
      }
    } catch (IOException e) {
      // A broken pipe is the end of the output, too.
    }
    pass(held);
    writer.finish();
  }

  private int read() throws IOException {
    int before = phase;
    phase = before + 1;
    try {
      return source.read(buffer, held, buffer.length - held);
    } finally {
      phase = before + 2;
    }
  }

  private void take(int count) {
    int old = held;
    held += count;
    int end = held;
    while (end > old && buffer[end - 1] != '\n') {
      end--;
    }
    if (end > old || old == 0) {
      heldSince = System.nanoTime();
    }
    if (end > old) {
      pass(end);
    } else if (held == MAX_LINE_BYTES) {
      pass(held);
    } else if (held == buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * held);
    }
  }

  private boolean isPrompt() throws IOException {
    while (System.nanoTime() - heldSince < PROMPT_NANOS) {
      if (source.available() > 0 || !process.isAlive()) {
        return false;
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    return true;
  }

  private void pass(int length) {
    if (length > 0) {
      writer.write(buffer, length);
      held -= length;
      System.arraycopy(buffer, length, buffer, 0, held);
    }
  }

  /** Once the process has ended, waits for the rest of its output, however slow the reader is. */
  void drain() throws InterruptedException {
    int before;
    do {
      before = phase;
      join(SILENCE_MILLIS);
    } while (isAlive() && (phase != before || before % 2 == 0));
  }
}
