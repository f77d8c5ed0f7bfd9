package dev.huddlempi.launcher.output;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;

/** Carries one output stream of a rank to the {@link OutputMerger}. */
final class OutputPump extends Thread {
  private static final int BUFFER_BYTES = 16 * 1024;

  /**
   * A pipe that stays open and silent this long after its rank's end belongs to a child process.
   */
  private static final long SILENCE_MILLIS = 500;

  private final Process process;
  private final InputStream source;
  private final OutputMerger.Pipe pipe;
  private final Thread monitorThread = Thread.currentThread();
  private final byte[] buffer = new byte[BUFFER_BYTES];

  /** Grows before and after each read, so it is odd while the pump waits for input. */
  private volatile int phase;

  /** The thread that creates the pump is woken when the process has ended. */
  OutputPump(Process process, InputStream source, OutputMerger.Pipe pipe) {
    super("huddle-output");
    this.process = process;
    this.source = source;
    this.pipe = pipe;
    setDaemon(true);
  }

  @Override
  public void run() {
    try {
      pump();
      process.waitFor();
      LockSupport.unpark(monitorThread);
    } catch (InterruptedException e) {
      // The monitor thread also notices the rank's end at its next tick.
    }
  }

  private void pump() throws InterruptedException {
    try (source) {
      for (int count = read(); count >= 0; count = read()) {
        pipe.receive(buffer, count);
      }
    } catch (IOException e) {
      // A broken pipe is the end of the output, too.
    }
    pipe.end();
  }

  private int read() throws IOException {
    int before = phase;
    phase = before + 1;
    try {
      return source.read(buffer, 0, buffer.length);
    } finally {
      phase = before + 2;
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
