package dev.huddlempi;

import dev.huddlempi.transport.protocol.Tracing;
import java.util.Objects;

/** A part of the program that {@link Mpi#region} has named. The thread that began it closes it. */
public final class ProfileRegion implements AutoCloseable {
  private static final ProfileRegion NOT_TRACED = new ProfileRegion();

  private boolean closed;

  private ProfileRegion() {}

  static ProfileRegion begin(String name) {
    Objects.requireNonNull(name, "a region needs a name");
    if (!Tracing.ON) {
      return NOT_TRACED;
    }
    Tracing.tracer().regionBegan(name);
    return new ProfileRegion();
  }

  @Override
  public void close() {
    if (Tracing.ON && !closed) {
      closed = true;
      Tracing.tracer().regionEnded();
    }
  }
}
