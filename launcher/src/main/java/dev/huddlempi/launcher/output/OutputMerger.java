package dev.huddlempi.launcher.output;

import dev.huddlempi.launcher.protocol.WriteOrderLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Passes what comes from the ranks' pipes to their sinks, in the order of the {@link
 * WriteOrderLog}. Bytes that nobody announced, such as those of a rank's child process, take their
 * turn when they arrive. The log only ever decides the order: no byte depends on it.
 *
 * <p>Its thread keeps the time for unfinished lines. Its monitor also guards the sinks.
 */
final class OutputMerger extends Thread {
  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** A pipe is not read while this much of it waits, which holds its rank back. */
  private static final int MAX_BACKLOG_BYTES = 1024 * 1024;

  private final WriteOrderLog log;
  private final Map<Integer, Pipe> pipes = new HashMap<>();
  private final Set<LineSink> sinks = new LinkedHashSet<>();
  private final Deque<Write> writes = new ArrayDeque<>();

  /** The pipe whose turn it is, while its bytes are on their way. */
  private @Nullable Pipe awaited;

  private int awaitedTicks;
  private @Nullable LineSink unflushed;
  private boolean closed;

  private record Write(Pipe pipe, long length) {}

  OutputMerger(WriteOrderLog log) {
    super("huddle-output-clock");
    this.log = log;
    setDaemon(true);
  }

  /** One output stream of one rank. */
  final class Pipe {
    private final int number;
    private final List<LineSink.Writer> writers;
    private final @Nullable LineSink only;
    private final Deque<byte[]> arrived = new ArrayDeque<>();
    private int firstOffset;
    private long arrivedBytes;

    /** Announced, but not arrived. */
    private long expected;

    /** Have had their turn, but not arrived. */
    private long due;

    private boolean ended;

    private Pipe(int number, List<LineSink.Writer> writers) {
      this.number = number;
      this.writers = writers;
      // A rank whose output also goes to a file goes on writing when the other reader has gone.
      only = writers.size() == 1 ? writers.get(0).sink() : null;
    }

    void receive(byte[] bytes, int length) throws InterruptedException {
      synchronized (OutputMerger.this) {
        // A write is announced before it is made, so the log now covers these bytes if it ever
        // will.
        readLog();
        arrived.add(Arrays.copyOf(bytes, length));
        arrivedBytes += length;
        if (length > expected) {
          writes.add(new Write(this, length - expected));
        }
        expected = Math.max(0, expected - length);
        release();
        advance();
        if (only != null && only.isBroken()) {
          log.markLost(number);
        }
        while (!closed && (arrivedBytes > MAX_BACKLOG_BYTES || isQueuedUp())) {
          OutputMerger.this.wait();
        }
      }
    }

    void end() {
      synchronized (OutputMerger.this) {
        ended = true;
        release();
        advance();
      }
    }

    private boolean isQueuedUp() {
      for (LineSink.Writer writer : writers) {
        if (writer.queuedBytes() > MAX_BACKLOG_BYTES) {
          return true;
        }
      }
      return false;
    }

    /** Passes on the bytes whose turn has come. */
    private void release() {
      while (due > 0 && !arrived.isEmpty()) {
        byte[] first = arrived.element();
        int length = (int) Math.min(due, first.length - firstOffset);
        for (LineSink.Writer writer : writers) {
          turnTo(writer.sink());
          writer.write(first, firstOffset, firstOffset + length);
        }
        due -= length;
        arrivedBytes -= length;
        firstOffset += length;
        if (firstOffset == first.length) {
          arrived.remove();
          firstOffset = 0;
        }
      }
      if (ended && arrived.isEmpty() && pipes.remove(number, this)) {
        for (LineSink.Writer writer : writers) {
          turnTo(writer.sink());
          writer.finish();
        }
      }
    }
  }

  synchronized Pipe open(int number, List<LineSink.Writer> writers) {
    Pipe pipe = new Pipe(number, writers);
    pipes.put(number, pipe);
    for (LineSink.Writer writer : writers) {
      sinks.add(writer.sink());
    }
    return pipe;
  }

  private void readLog() {
    for (long entry = log.poll(); entry != WriteOrderLog.NONE; entry = log.poll()) {
      Pipe pipe = pipes.get(WriteOrderLog.pipeOf(entry));
      if (pipe != null) {
        pipe.expected += WriteOrderLog.lengthOf(entry);
        writes.add(new Write(pipe, WriteOrderLog.lengthOf(entry)));
      }
    }
  }

  private void advance() {
    while (!isAwaiting() && !writes.isEmpty()) {
      Write next = writes.remove();
      // A pipe that has missed one turn is not waited for again until it has caught up.
      awaited = next.pipe.due == 0 ? next.pipe : null;
      awaitedTicks = 0;
      next.pipe.due += next.length;
      next.pipe.release();
    }
    turnTo(null);
    notifyAll();
  }

  /** A rank that is stopped between announcing and writing must not silence the others. */
  private boolean isAwaiting() {
    return awaited != null
        && awaited.due > 0
        && !awaited.ended
        && !awaited.isQueuedUp()
        && awaitedTicks < LineSink.PATIENCE_TICKS;
  }

  /** Two sinks may lead to one terminal, so only one at a time has bytes in its buffer. */
  private void turnTo(@Nullable LineSink sink) {
    if (unflushed != null && unflushed != sink) {
      unflushed.flush();
    }
    unflushed = sink;
  }

  @Override
  public void run() {
    do {
      LockSupport.parkNanos(TICK_NANOS);
    } while (tick());
  }

  private synchronized boolean tick() {
    if (closed) {
      return false;
    }
    awaitedTicks++;
    readLog();
    for (LineSink sink : sinks) {
      sink.tick();
    }
    advance();
    return true;
  }

  /** Passes on all that has arrived, and ends the thread. */
  synchronized void close() {
    closed = true;
    List<Pipe> open = new ArrayList<>(pipes.values());
    for (Pipe pipe : open) {
      pipe.end();
    }
  }
}
