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
 * WriteOrderLog}. Bytes that are not in the log, such as those of a rank's child process, are
 * ordered by their arrival. The log decides only the order: no byte is lost if an entry is missing.
 *
 * <p>This thread gives the sinks their clock ticks. This object's lock also guards the sinks.
 */
final class OutputMerger extends Thread {
  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** A pipe is not read while this much of it waits, which holds its rank back. */
  private static final int MAX_BACKLOG_BYTES = 1024 * 1024;

  private final WriteOrderLog log;
  private final Map<Integer, Pipe> pipes = new HashMap<>();
  private final Set<LineSink> sinks = new LinkedHashSet<>();
  private final Deque<Write> writes = new ArrayDeque<>();

  /** The pipe whose write is next in the log, while its bytes have not arrived. */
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
    private final @Nullable LineSink onlySink;
    private final Deque<byte[]> arrived = new ArrayDeque<>();
    private int firstOffset;
    private long arrivedBytes;

    /** Bytes that are in the log, but have not arrived. */
    private long loggedBytes;

    /** Bytes whose turn has come, and that are forwarded as soon as they arrive. */
    private long dueBytes;

    private boolean ended;

    private Pipe(int number, List<LineSink.Writer> writers) {
      this.number = number;
      this.writers = writers;
      // A rank is told of a broken sink only if it has no other, such as a file, to write to.
      onlySink = writers.size() == 1 ? writers.get(0).sink() : null;
    }

    void receive(byte[] bytes, int length) throws InterruptedException {
      synchronized (OutputMerger.this) {
        // A rank logs a write before making it, so any entry for these bytes is in the log by now.
        readLog();
        arrived.add(Arrays.copyOf(bytes, length));
        arrivedBytes += length;
        if (length > loggedBytes) {
          writes.add(new Write(this, length - loggedBytes));
        }
        loggedBytes = Math.max(0, loggedBytes - length);
        forwardDue();
        advance();
        if (onlySink != null && onlySink.isBroken()) {
          log.markLost(number);
        }
        while (!closed && (arrivedBytes > MAX_BACKLOG_BYTES || isSinkBacklogged())) {
          OutputMerger.this.wait();
        }
      }
    }

    void end() {
      synchronized (OutputMerger.this) {
        ended = true;
        forwardDue();
        advance();
      }
    }

    private boolean isSinkBacklogged() {
      for (LineSink.Writer writer : writers) {
        if (writer.queuedBytes() > MAX_BACKLOG_BYTES) {
          return true;
        }
      }
      return false;
    }

    /** Passes on the bytes whose turn has come. */
    private void forwardDue() {
      while (dueBytes > 0 && !arrived.isEmpty()) {
        byte[] first = arrived.element();
        int length = (int) Math.min(dueBytes, first.length - firstOffset);
        for (LineSink.Writer writer : writers) {
          switchSink(writer.sink());
          writer.write(first, firstOffset, firstOffset + length);
        }
        dueBytes -= length;
        arrivedBytes -= length;
        firstOffset += length;
        if (firstOffset == first.length) {
          arrived.remove();
          firstOffset = 0;
        }
      }
      if (ended && arrived.isEmpty() && pipes.remove(number, this)) {
        for (LineSink.Writer writer : writers) {
          switchSink(writer.sink());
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
        pipe.loggedBytes += WriteOrderLog.lengthOf(entry);
        writes.add(new Write(pipe, WriteOrderLog.lengthOf(entry)));
      }
    }
  }

  private void advance() {
    while (!isAwaiting() && !writes.isEmpty()) {
      Write next = writes.remove();
      // A pipe that has missed one turn is not waited for again until it has caught up.
      awaited = next.pipe.dueBytes == 0 ? next.pipe : null;
      awaitedTicks = 0;
      next.pipe.dueBytes += next.length;
      next.pipe.forwardDue();
    }
    switchSink(null);
    notifyAll();
  }

  /** The wait is limited, since a rank may be stopped between logging a write and making it. */
  private boolean isAwaiting() {
    return awaited != null
        && awaited.dueBytes > 0
        && !awaited.ended
        && !awaited.isSinkBacklogged()
        && awaitedTicks < LineSink.MAX_WAIT_TICKS;
  }

  /** Two sinks may lead to one terminal, so only one at a time has bytes in its buffer. */
  private void switchSink(@Nullable LineSink sink) {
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
