package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.ProtocolState;
import dev.huddlempi.transport.protocol.Scheduler;
import dev.huddlempi.transport.protocol.WaitCondition;

/** An endpoint, as far as a {@link Scheduler} needs it in order to wait in the endpoint's place. */
record SchedulerDriver(Endpoint endpoint, EndpointLock lock) implements Scheduler.Driver {
  @Override
  public ProtocolState protocol() {
    return endpoint.engine();
  }

  @Override
  public void enter() {
    endpoint.enter();
  }

  @Override
  public void leave() {
    endpoint.leave();
  }

  @Override
  public boolean progress() {
    return endpoint.engine().progress(WaitCondition.NEVER);
  }

  @Override
  public void runUnlocked(Runnable action) {
    int depth = lock.unlockFully();
    try {
      action.run();
    } finally {
      lock.relock(depth);
    }
  }
}
