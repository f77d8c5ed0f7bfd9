package dev.huddlempi.transport.protocol;

/** A thread that is blocked until a {@link WaitCondition} is met. */
public interface Waiter {
  boolean isWoken();

  /** Has the thread test its condition again, unless it has been woken already. */
  void wake();
}
