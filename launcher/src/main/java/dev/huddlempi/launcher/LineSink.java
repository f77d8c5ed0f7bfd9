package dev.huddlempi.launcher;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One of the launcher's output streams, shared by writers whose lines must not mix.
 *
 * <p>A writer may leave a line open, to show a prompt or because the line is too long to hold. The
 * others then wait for its end, but not for ever, since that may depend on them. When one of them
 * goes ahead it first ends the open line; tags aside, that newline is the only byte ever added.
 */
final class LineSink {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final OutputStream stream;
  private final Object lock;

  private @Nullable Writer inMidLine;
  private boolean closed;

  /** Sinks that may lead to the same pipe or terminal share a lock. */
  LineSink(OutputStream stream, Object lock) {
    this.stream = stream;
    this.lock = lock;
  }

  /** One source of lines. */
  final class Writer {
    private final byte[] tag;

    /** False once its open line has been cut, or can no longer be finished. */
    private boolean worthWaitingFor = true;

    Writer() {
      this("");
    }

    /** Each of its lines starts with the tag. */
    Writer(String tag) {
      this.tag = tag.getBytes(StandardCharsets.US_ASCII);
    }

    void write(byte[] bytes, int length) {
      synchronized (lock) {
        awaitTurn();
        if (inMidLine != null && inMidLine != this) {
          inMidLine.worthWaitingFor = false;
          send(new byte[] {'\n'}, 1);
        }
        if (tag.length == 0) {
          send(bytes, length);
        } else {
          sendTagged(bytes, length);
        }
        if (bytes[length - 1] == '\n') {
          inMidLine = null;
          worthWaitingFor = true;
        } else {
          inMidLine = this;
        }
        lock.notifyAll();
      }
    }

    private void sendTagged(byte[] bytes, int length) {
      ByteArrayOutputStream tagged = new ByteArrayOutputStream();
      int start = 0;
      for (int end = 1; end <= length; end++) {
        if (end == length || bytes[end - 1] == '\n') {
          if (start > 0 || inMidLine != this) {
            tagged.writeBytes(tag);
          }
          tagged.write(bytes, start, end - start);
          start = end;
        }
      }
      send(tagged.toByteArray(), tagged.size());
    }

    /** Tells the others not to wait for the rest of a line. */
    void finish() {
      synchronized (lock) {
        worthWaitingFor = false;
        lock.notifyAll();
      }
    }

    private void awaitTurn() {
      long deadline = System.nanoTime() + PATIENCE_NANOS;
      try {
        while (inMidLine != null && inMidLine != this && inMidLine.worthWaitingFor) {
          long left = deadline - System.nanoTime();
          if (left <= 0) {
            return;
          }
          TimeUnit.NANOSECONDS.timedWait(lock, left);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void send(byte[] bytes, int length) {
    if (closed) {
      return;
    }
    try {
      stream.write(bytes, 0, length);
      stream.flush();
    } catch (IOException e) {
      // The reader has gone. Like any Java program, the job runs on and its output is dropped.
      closed = true;
    }
  }
}
