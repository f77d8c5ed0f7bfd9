package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.platform.RankStatusFile;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.function.IntConsumer;

/**
 * The lifecycle of a rank that is a group of threads in its launcher's JVM. This class is loaded by
 * the rank's own class loader.
 */
final class ThreadLifecycle extends ThreadGroup implements RankLifecycle {
  private final int rank;
  private final RankStatusFile statusFile;
  private final IntConsumer exit;
  private final List<Runnable> hooks = new CopyOnWriteArrayList<>();

  /** {@code exit} tells the launcher the rank's status. */
  ThreadLifecycle(int rank, RankStatusFile statusFile, IntConsumer exit) {
    super("rank " + rank);
    this.rank = rank;
    this.statusFile = statusFile;
    this.exit = exit;
  }

  /**
   * Runs {@code main}, and ends the rank after its last non-daemon thread, as a JVM would. The main
   * thread is joined first, since it is a daemon if the launcher's thread is one.
   */
  void run(Runnable main) throws InterruptedException {
    Thread thread = new Thread(this, main, getName());

    thread.setContextClassLoader(getClass().getClassLoader());
    thread.start();
    thread.join();
    while (joinOneNonDaemon()) {
      // That thread may have started others.
    }
    exit();
  }

  @Override
  public void exit() {
    hooks.forEach(Runnable::run);
    hooks.clear();
    exit.accept(0);
  }

  private boolean joinOneNonDaemon() throws InterruptedException {
    Thread[] threads = new Thread[2 * activeCount() + 1];
    for (int i = enumerate(threads) - 1; i >= 0; i--) {
      if (!threads[i].isDaemon()) {
        threads[i].join();
        return true;
      }
    }
    return false;
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    new UncaughtExceptions(RankProcess.current().orElseThrow()).uncaughtException(thread, thrown);
  }

  @Override
  public void tellLauncher(Notice notice) {
    try {
      statusFile.write(rank, notice);
    } catch (IOException jobHasEnded) {
      // Nobody reads it any more.
    }
  }

  @Override
  public void atExit(Thread hook) {
    hooks.add(hook);
  }

  @Override
  public void halt(int status) {
    exit.accept(status);
    awaitTermination();
  }

  /** All ranks share the workers of parallel streams. */
  @Override
  public boolean mayRunOn(Thread thread) {
    return parentOf(thread.getThreadGroup()) || thread instanceof ForkJoinWorkerThread;
  }
}
