package dev.huddlempi.transport.protocol;

import java.util.ServiceLoader;

/** Whether the job has a {@link Scheduler}. The JIT drops every hook when it has none. */
public final class Scheduling {
  /**
   * Its value is the scheduler's simple name. It is a constant, so that a launcher can name it
   * without loading the transport.
   */
  public static final String PROPERTY = "huddle.scheduled";

  public static final boolean ON = System.getProperty(PROPERTY) != null;

  private Scheduling() {}

  private static final class Found {
    static final Scheduler SCHEDULER =
        ServiceLoader.load(Scheduler.class, Scheduler.class.getClassLoader()).stream()
            .filter(
                provider -> provider.type().getSimpleName().equals(System.getProperty(PROPERTY)))
            .findFirst()
            .orElseThrow()
            .get();
  }

  public static Scheduler scheduler() {
    return Found.SCHEDULER;
  }

  /** The time as the program sees it: that of {@link System#nanoTime}, unless it is simulated. */
  public static long nanoTime() {
    return ON ? scheduler().nanoTime() : System.nanoTime();
  }

  /** Whether standard sends and collectives return as early as they can, even under --check. */
  public static boolean buffers() {
    return ON && scheduler().buffers();
  }
}
