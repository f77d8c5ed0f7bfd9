package dev.huddlempi.launcher.rank;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A JVM of one rank's own, which a {@link ExternalJob}'s launcher watches and ends. */
final class ExternalLifecycle implements RankLifecycle {
  private final ExternalJob site;
  private final List<Runnable> hooks = new CopyOnWriteArrayList<>();

  ExternalLifecycle(ExternalJob site) {
    this.site = site;
    Runtime.getRuntime().addShutdownHook(new Thread(this::depart, "huddle-departure"));
  }

  /**
   * A hook cannot learn the exit status, so an exit before Finalize counts as a failure, as in C.
   */
  private void depart() {
    if (site.isFinalized() || haveThreadsEnded()) {
      hooks.forEach(Runnable::run);
      site.leave();
    }
  }

  /** Rather than one having called exit: that may be a virtual thread, which cannot be seen. */
  private static boolean haveThreadsEnded() {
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
    site.abort(status);
  }
}
