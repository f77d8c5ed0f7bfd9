package dev.huddlempi.trace.rank;

import dev.huddlempi.trace.format.TraceRing;
import dev.huddlempi.transport.protocol.Scheduling;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** The journal's time, and how much of it one thread spends off the processor between calls. */
final class ThreadClock {
  static final boolean IS_VIRTUAL = "TimeScheduler".equals(System.getProperty(Scheduling.PROPERTY));

  private static final long ORIGIN = Long.getLong(TraceRing.ORIGIN_PROPERTY, 0);
  private static final boolean MEASURES = !IS_VIRTUAL && ORIGIN != 0;

  /** Reading the processor time is a system call, so it is done at most this often. */
  private static final long READING_INTERVAL_NANOS = 100_000;

  /** Loads the JDK's management classes, which is slow, only if they are needed. */
  private static final class Threads {
    static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
  }

  private long processorNanos = MEASURES ? processorNanos() : 0;
  private long readAt = now();
  private long leftAt = readAt;

  static long now() {
    return IS_VIRTUAL ? Scheduling.nanoTime() : System.nanoTime() - ORIGIN;
  }

  /** Negative for a thread whose processor time the JVM does not know, such as a virtual one. */
  private static long processorNanos() {
    try {
      return Threads.BEAN.getCurrentThreadCpuTime();
    } catch (UnsupportedOperationException unknown) {
      return -1;
    }
  }

  /** A call ends. Returns the time. */
  long leave() {
    leftAt = now();
    read(leftAt);
    return leftAt;
  }

  /** A call begins. Returns how long the thread has not been running since its last call. */
  long offProcessorUntil(long time) {
    return Math.min(read(time), time - leftAt);
  }

  /** Returns the time off the processor since the last reading, or 0 if none is due. */
  private long read(long time) {
    if (!MEASURES || processorNanos < 0 || time - readAt < READING_INTERVAL_NANOS) {
      return 0;
    }
    long used = processorNanos();
    long off = time - readAt - (used - processorNanos);
    processorNanos = used;
    readAt = time;
    return off;
  }
}
