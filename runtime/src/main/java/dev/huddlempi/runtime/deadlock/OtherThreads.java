package dev.huddlempi.runtime.deadlock;

import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.transport.progress.EndpointSnapshot;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/**
 * Judges whether a thread that is not waiting in MPI could still call it, or wake one that does.
 * The JDK's own threads count too, unless they are known to start no work: they deliver file
 * events, finished I/O and delayed tasks.
 */
final class OtherThreads {
  static final long MAY_CALL_MPI = -1;

  /** The prefixes of Huddle's threads, and of those of the JVM that run no code of the program. */
  private static final List<String> SYSTEM_THREAD_NAMES =
      List.of(
          "huddle-",
          "DestroyJavaVM",
          "Reference Handler",
          "Signal Dispatcher",
          "Notification Thread",
          "Attach Listener",
          "JDWP ");

  private OtherThreads() {}

  /**
   * The processor time of the program's other threads, if they all wait without a time limit;
   * otherwise {@link #MAY_CALL_MPI}. The time shows whether two threads were merely caught while
   * handing work to each other.
   */
  static long idleCpuTime(List<EndpointSnapshot.Wait> waits) {
    Set<Thread> inMpi = new HashSet<>();
    for (EndpointSnapshot.Wait wait : waits) {
      inMpi.add(wait.thread());
    }
    List<Thread> idle = new ArrayList<>();
    for (Thread thread : allThreads()) {
      if (servesVirtualThreads(thread)) {
        return MAY_CALL_MPI;
      }
      if (!inMpi.contains(thread) && mayServeRank(thread) && !neverCallsMpi(thread)) {
        if (!isIdle(thread)) {
          return MAY_CALL_MPI;
        }
        idle.add(thread);
      }
    }
    return idle.isEmpty() ? 0 : processorTime(idle);
  }

  /** Lists the platform threads. Unlike a thread dump, this stops none of them. */
  private static List<Thread> allThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    for (int room = 2 * root.activeCount(); ; room *= 2) {
      Thread[] threads = new Thread[room];
      int found = root.enumerate(threads);
      if (found < room) {
        return Arrays.asList(threads).subList(0, found);
      }
    }
  }

  /** Virtual threads cannot be listed, but their carrier threads show that there has been one. */
  private static boolean servesVirtualThreads(Thread thread) {
    return thread.getName().startsWith("VirtualThread-")
        || thread.getClass().getSimpleName().equals("CarrierThread");
  }

  /** Ranks that are threads of one JVM share the JDK's threads. */
  private static boolean mayServeRank(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    return group != null
        && (RankProcess.current().orElseThrow().mayRunOn(thread)
            || group.getParent() == null
            || group.getName().startsWith("Innocuous"));
  }

  private static boolean neverCallsMpi(Thread thread) {
    String name = thread.getName();
    for (String prefix : SYSTEM_THREAD_NAMES) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    // These threads get work only from a garbage collection, which some running thread must cause.
    if (name.equals("Finalizer") || name.equals("Common-Cleaner") || name.startsWith("Cleaner-")) {
      return isIn(thread, ReferenceQueue.class, "remove");
    }
    // A reaper stays in its pool for a minute after the child process that it watched has ended.
    return name.startsWith("process reaper") && isIn(thread, ThreadPoolExecutor.class, "getTask");
  }

  private static boolean isIn(Thread thread, Class<?> type, String method) {
    for (StackTraceElement frame : thread.getStackTrace()) {
      if (frame.getClassName().equals(type.getName()) && frame.getMethodName().equals(method)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isIdle(Thread thread) {
    return switch (thread.getState()) {
      case WAITING, BLOCKED -> true;
      // An idle worker of a parallel stream wakes only to retire.
      case TIMED_WAITING ->
          thread instanceof ForkJoinWorkerThread
              && LockSupport.getBlocker(thread) instanceof ForkJoinPool;
      default -> false;
    };
  }

  private static long processorTime(List<Thread> threads) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long nanos = 0;
    for (Thread thread : threads) {
      long used = clock.isThreadCpuTimeSupported() ? clock.getThreadCpuTime(thread.getId()) : -1;
      if (used < 0) {
        return MAY_CALL_MPI;
      }
      nanos += used;
    }
    return nanos;
  }
}
