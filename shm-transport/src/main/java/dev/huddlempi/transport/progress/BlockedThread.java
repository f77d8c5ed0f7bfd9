package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.Waiter;

/** A thread that is blocked until its condition is met. Its methods need the endpoint's lock. */
public final class BlockedThread implements Waiter {
  final Thread thread = Thread.currentThread();
  final WaitCondition condition;

  /** The thread itself reads this without the lock. */
  volatile boolean woken;

  boolean abandoned;

  private final BlockedThreads blockedThreads;

  BlockedThread(BlockedThreads blockedThreads, WaitCondition condition) {
    this.blockedThreads = blockedThreads;
    this.condition = condition;
  }

  @Override
  public boolean isWoken() {
    return woken;
  }

  @Override
  public void wake() {
    if (!woken) {
      blockedThreads.wake(this);
    }
  }
}
