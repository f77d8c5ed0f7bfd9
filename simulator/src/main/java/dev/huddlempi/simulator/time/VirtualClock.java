package dev.huddlempi.simulator.time;

import dev.huddlempi.simulator.network.SimulatedJob;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * A rank's clock in a simulation. It advances by the main thread's processor time outside MPI
 * calls, and by waits within them. A program's classes are rewritten to call the public methods:
 * around each MPI call, and in place of the JDK's methods of the same names.
 */
public final class VirtualClock {
  private static final double CPU_FACTOR =
      Double.parseDouble(System.getProperty(SimulatedJob.CPU_PROPERTY));
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** The date at virtual time 0. It is the same for all ranks and runs: 1 January 2000. */
  private static final long EPOCH_MILLIS = 946_684_800_000L;

  /** Each reading takes this long, so that a loop which waits for the clock ends with cpu=0 too. */
  private static final double READING_NANOS = 1;

  /** Only this thread advances the clock; for other threads it stands still. */
  private static volatile Thread owner = Thread.currentThread();

  private static volatile double nanos;
  private static double computedNanos;
  private static long countedCpuNanos = cpuNanos();
  private static boolean inCall;
  private static long readingsInARow;

  /** Serves other ranks' accesses to this rank's windows. It does nothing until there is one. */
  private static Runnable windowService = () -> {};

  private VirtualClock() {}

  private static long cpuNanos() {
    return CPU_FACTOR == 0 ? 0 : THREADS.getCurrentThreadCpuTime();
  }

  private static boolean isOwner() {
    return Thread.currentThread() == owner;
  }

  /** Init is over. What the thread has done within it does not count. */
  static void start() {
    owner = Thread.currentThread();
    leaveCall();
  }

  static void setWindowService(Runnable service) {
    windowService = service;
  }

  static Thread owner() {
    return owner;
  }

  /** The time, after adding what the program has computed since the last look. */
  static double now() {
    if (!inCall && isOwner()) {
      long cpu = cpuNanos();
      double computed = (double) (cpu - countedCpuNanos) * CPU_FACTOR;
      countedCpuNanos = cpu;
      computedNanos += computed;
      advanceTo(nanos + computed);
    }
    return nanos;
  }

  /** The virtual time that the program has spent on computing and sleeping. */
  static double busyNanos() {
    return computedNanos;
  }

  static void advanceTo(double time) {
    nanos = Math.max(nanos, time);
  }

  /** The processor time since the last look was Huddle's own. */
  static void skipCpuTime() {
    if (!inCall && isOwner()) {
      countedCpuNanos = cpuNanos();
    }
  }

  public static void enterCall() {
    if (isOwner()) {
      now();
      inCall = true;
      readingsInARow = 0;
    }
  }

  public static void leaveCall() {
    if (isOwner()) {
      inCall = false;
      skipCpuTime();
    }
  }

  /** The time for the program. A loop that only reads the clock sees it advance ever faster. */
  public static long nanoTime() {
    if (isOwner() && !inCall && CPU_FACTOR == 0) {
      advanceTo(nanos + READING_NANOS * (double) (readingsInARow++ >>> 10));
    }
    return Math.round(now());
  }

  public static long currentTimeMillis() {
    return EPOCH_MILLIS + TimeUnit.NANOSECONDS.toMillis(nanoTime());
  }

  public static Instant instantNow() {
    return Instant.ofEpochMilli(EPOCH_MILLIS).plusNanos(nanoTime());
  }

  /** In place of a yield or a spin. The program may be waiting for a put into its own memory. */
  public static void pause() {
    if (!isOwner()) {
      Thread.yield();
    } else if (!inCall) {
      windowService.run();
    }
  }

  public static void sleep(long millis) throws InterruptedException {
    sleep(millis, 0);
  }

  public static void sleep(long millis, int extraNanos) throws InterruptedException {
    if (!isOwner() || millis < 0 || extraNanos < 0 || extraNanos > 999_999) {
      Thread.sleep(millis, extraNanos);
    } else {
      pass((double) millis * 1e6 + extraNanos);
    }
  }

  public static void sleep(Duration time) throws InterruptedException {
    sleep(TimeUnit.NANOSECONDS, TimeUnit.NANOSECONDS.convert(time));
  }

  public static void sleep(TimeUnit unit, long count) throws InterruptedException {
    if (isOwner()) {
      pass((double) Math.max(0, unit.toNanos(count)));
    } else {
      unit.sleep(count);
    }
  }

  private static void pass(double time) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException("sleep interrupted");
    }
    computedNanos += time;
    advanceTo(now() + time);
    pause();
  }
}
