package dev.huddlempi;

import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import dev.huddlempi.transport.spi.WindowLock;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** To memory that this rank has mapped: every call is done when it returns, without the target. */
final class DirectRoute implements Route {
  /** How long a shared lock lets waiters go first. For good would risk a deadlock. */
  private static final int COURTESY_YIELDS = 20;

  private final Channel channel;
  private final int target;
  private final Region memory;
  private final WindowLock lock;
  private final Action actor = new Action();

  DirectRoute(Channel channel, int target, Region memory, WindowLock lock) {
    this.channel = channel;
    this.target = target;
    this.memory = memory;
    this.lock = lock;
  }

  @Override
  public Operation perform(
      int action, long offset, @Nullable Layout layout, long bytes, Region operand, Region result) {
    Region place = layout == null ? memory : memory.select(offset, layout);
    long position = layout == null ? offset : 0;
    if (Action.isAtomic(action)) {
      lock.beginUpdate();
      try {
        actor.apply(action, place, position, bytes, operand, result);
      } finally {
        lock.endUpdate();
      }
    } else {
      actor.apply(action, place, position, bytes, operand, result);
    }
    return Send.SENT;
  }

  /** Copies between the window and native memory. */
  void copy(boolean put, long offset, long address, long bytes) {
    if (put) {
      memory.copyFrom(offset, address, bytes);
    } else {
      memory.copyTo(offset, address, bytes);
    }
  }

  long fetchAndAdd(long offset, long value) {
    lock.beginUpdate();
    try {
      long before = memory.getLong(offset);
      memory.putLong(offset, before + value);
      return before;
    } finally {
      lock.endUpdate();
    }
  }

  @Override
  public void flush() {
    VarHandle.fullFence();
  }

  @Override
  public void lock(boolean exclusive) {
    // Ranks that poll under shared locks would otherwise keep out the one that they wait for.
    for (int turn = 0; turn < COURTESY_YIELDS && lock.hasWaiters(); turn++) {
      Thread.yield();
    }
    if (!lock.tryLock(exclusive)) {
      lock.countWaiter(1);
      channel.endpoint().await(new Acquisition(exclusive));
      lock.countWaiter(-1);
    }
  }

  @Override
  public void unlock(boolean exclusive) {
    lock.unlock(exclusive);
    if (lock.hasWaiters()) {
      channel.wakeBlockedPeers();
    }
  }

  private final class Acquisition implements WaitCondition {
    private final boolean exclusive;
    private boolean held;

    Acquisition(boolean exclusive) {
      this.exclusive = exclusive;
    }

    @Override
    public boolean isMet() {
      held = held || lock.tryLock(exclusive);
      return held;
    }

    @Override
    public void explain(List<WaitDependency> needs) {
      needs.add(new WaitDependency(AwaitedAction.UNLOCK, channel, target, 0, ""));
    }
  }
}
