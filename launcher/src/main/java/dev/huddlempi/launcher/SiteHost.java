package dev.huddlempi.launcher;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A JVM of one rank's own, which a {@link Site}'s launcher watches and ends. */
final class SiteHost implements Host {
  private final Site site;
  private final List<Runnable> hooks = new CopyOnWriteArrayList<>();

  SiteHost(Site site) {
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
