package dev.huddlempi.transport.protocol;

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
}
