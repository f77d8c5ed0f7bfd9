package dev.huddlempi.runtime.rma;

import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The route to memory that this rank has mapped. An access is a plain copy, in which the target
 * takes no part.
 */
public final class SharedMemoryRoute implements Route {
  /** How often a new lock yields to ranks that wait already. Yielding for good could deadlock. */
  private static final int COURTESY_YIELDS = 20;

  private final Channel channel;
  private final int target;
  private final Region memory;
  private final WindowLock lock;
  private final WindowOperation operations = new WindowOperation();

  SharedMemoryRoute(Channel channel, int target, Region memory, WindowLock lock) {
    this.channel = channel;
    this.target = target;
    this.memory = memory;
    this.lock = lock;
  }

  @Override
  public Operation perform(
      int operation,
      long offset,
      @Nullable Layout layout,
      long bytes,
      Region operand,
      Region result) {
    Region place = layout == null ? memory : memory.select(offset, layout);
    long position = layout == null ? offset : 0;
    if (WindowOperation.isAtomic(operation)) {
      lock.beginUpdate();
      try {
        operations.apply(operation, place, position, bytes, operand, result);
      } finally {
        lock.endUpdate();
      }
    } else {
      operations.apply(operation, place, position, bytes, operand, result);
    }
    return Send.SENT;
  }

  /** Copies between the window and native memory. */
  public void copy(boolean put, long offset, long address, long bytes) {
    if (put) {
      memory.copyFrom(offset, address, bytes);
    } else {
      memory.copyTo(offset, address, bytes);
    }
  }

  public long fetchAndAdd(long offset, long value) {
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
