package dev.huddlempi.transport.protocol;

import java.util.Collections;
import java.util.ServiceLoader;

/** Whether the job has a {@link Scheduler}. The JIT drops every hook when it has none. */
public final class Scheduling {
  /** A constant, so that a launcher can name it without loading the transport. */
  public static final String PROPERTY = "huddle.scheduled";

  public static final boolean ON = Boolean.getBoolean(PROPERTY);

  private Scheduling() {}

  private static final class Found {
    static final Scheduler SCHEDULER =
        ServiceLoader.load(Scheduler.class, Scheduler.class.getClassLoader())
            .findFirst()
            .orElseThrow();
  }

  public static Scheduler scheduler() {
    return Found.SCHEDULER;
  }

  /** Whether standard sends and collectives return as early as they can, even under --check. */
  public static boolean buffers() {
    return ON && scheduler().buffers();
  }

  /** The condition to use for a test of the program: its own, unless the test is to fail. */
  public static WaitCondition decideTest(WaitCondition condition) {
    int choice = scheduler().choose(Collections.singletonList(condition), Scheduler.Pick.TEST_ALL);
    return choice == Scheduler.NONE ? WaitCondition.NEVER : condition;
  }
}
