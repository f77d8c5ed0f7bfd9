package dev.huddlempi.launcher.rank;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The lifecycle of a rank in an {@link ExternalJob}, whose launcher monitors and ends it. */
final class ExternalLifecycle implements RankLifecycle {
  private final ExternalJob job;
  private final List<Runnable> hooks = new CopyOnWriteArrayList<>();

  ExternalLifecycle(ExternalJob job) {
    this.job = job;
    Runtime.getRuntime().addShutdownHook(new Thread(this::onShutdown, "huddle-exit"));
  }

  /** A hook cannot learn the exit status, so an exit before Finalize is a failure, as in C. */
  private void onShutdown() {
    if (job.isFinalized() || isNormalShutdown()) {
      hooks.forEach(Runnable::run);
      job.leave();
    }
  }

  /**
   * Whether the JVM shuts down because its last thread has ended. Looking for a call of {@code
   * System.exit} instead would miss one on a virtual thread, whose stack is not listed.
   */
  private static boolean isNormalShutdown() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(
            frame ->
                frame.getClassName().equals("java.lang.Shutdown")
                    && frame.getMethodName().equals("shutdown"));
  }

  @Override
  public void atExit(Thread hook) {
    hooks.add(hook);
  }

  @Override
  public void halt(int status) {
    job.abort(status);
  }
}
