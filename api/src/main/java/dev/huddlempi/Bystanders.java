package dev.huddlempi;

import dev.huddlempi.launcher.RankProcess;
import dev.huddlempi.transport.Inspection;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;

/** Judges whether a thread that is not waiting in MPI could still call it. */
final class Bystanders {
  static final long MAY_ACT = -1;

  private Bystanders() {}

  /**
   * {@link #MAY_ACT}, unless every other thread of the program waits without a time limit. Then a
   * number that changes whenever one of them runs, since two may be caught handing work to each
   * other.
   */
  static long restingMark(List<Inspection.Sleeper> sleepers) {
    List<Thread> resting = new ArrayList<>();
    for (Thread thread : allThreads()) {
      if (servesVirtualThreads(thread)) {
        return MAY_ACT;
      }
      if (belongsToProgram(thread) && !isAmong(thread, sleepers)) {
        if (!isResting(thread)) {
          return MAY_ACT;
        }
        resting.add(thread);
      }
    }
    if (resting.isEmpty()) {
      return 0;
    }
    // A thread that waits for a child process looks like one that waits for good.
    return ProcessHandle.current().children().findAny().isPresent()
        ? MAY_ACT
        : processorTime(resting);
  }

  private static boolean isAmong(Thread thread, List<Inspection.Sleeper> sleepers) {
    for (Inspection.Sleeper sleeper : sleepers) {
      if (sleeper.thread().equals(thread)) {
        return true;
      }
    }
    return false;
  }

  /** Unlike a thread dump, this stops no thread. */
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

  /** Virtual threads cannot be listed, but the threads that serve them stay once there was one. */
  private static boolean servesVirtualThreads(Thread thread) {
    return thread.getName().startsWith("VirtualThread-")
        || thread.getClass().getSimpleName().equals("CarrierThread");
  }

  private static boolean belongsToProgram(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    return group != null
        && RankProcess.current().orElseThrow().mayUse(thread)
        && group.getParent() != null
        && !group.getName().equals("InnocuousThreadGroup")
        && !thread.getName().equals("DestroyJavaVM")
        && !thread.equals(Thread.currentThread());
  }

  private static boolean isResting(Thread thread) {
    return switch (thread.getState()) {
      case WAITING, BLOCKED -> true;
      // An idle worker of a parallel stream wakes only to retire.
      case TIMED_WAITING -> LockSupport.getBlocker(thread) instanceof ForkJoinPool;
      default -> false;
    };
  }

  private static long processorTime(List<Thread> threads) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long nanos = 0;
    for (Thread thread : threads) {
      long used = clock.isThreadCpuTimeSupported() ? clock.getThreadCpuTime(thread.getId()) : -1;
      if (used < 0) {
        return MAY_ACT;
      }
      nanos += used;
    }
    return nanos;
  }
}
