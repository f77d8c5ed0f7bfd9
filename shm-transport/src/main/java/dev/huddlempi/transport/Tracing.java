package dev.huddlempi.transport;

import java.util.ServiceLoader;

/** Whether the job is traced or replayed. The JIT drops every hook when it is not. */
public final class Tracing {
  /** A constant, so that a launcher can name it without loading the transport. */
  public static final String PROPERTY = "huddle.traced";

  public static final boolean ON = Boolean.getBoolean(PROPERTY);

  private Tracing() {}

  private static final class Found {
    static final Tracer TRACER =
        ServiceLoader.load(Tracer.class, Tracer.class.getClassLoader()).findFirst().orElseThrow();
  }

  public static Tracer tracer() {
    return Found.TRACER;
  }

  /** An {@link Endpoint#test} whose result the program sees. */
  public static boolean test(Endpoint endpoint, Goal goal) {
    if (!ON) {
      return endpoint.test(goal);
    }
    int recorded = tracer().recordedChoice();
    boolean met = recorded > 0;
    if (met) {
      endpoint.await(goal);
    } else {
      met = endpoint.test(recorded == Tracer.FREE ? goal : Goal.NEVER);
    }
    tracer().chose(met ? 1 : 0);
    return met;
  }
}
