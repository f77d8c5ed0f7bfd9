package dev.huddlempi;

import dev.huddlempi.internal.TestAccess;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps what one test does to a rank from reaching the next. */
final class TestBridge implements TestAccess {
  private @Nullable Session session;

  @Override
  public void beginTest() {
    session = Session.running();
    session.offerInit();
  }

  @Override
  public boolean endTest() {
    Session tested = Objects.requireNonNull(session);
    if (tested.isOpen()) {
      tested.finish();
    }
    tested.restore();
    return tested.endpoint().isIdle() && !tested.audit().isWaived() && !tested.hasConnections();
  }
}
