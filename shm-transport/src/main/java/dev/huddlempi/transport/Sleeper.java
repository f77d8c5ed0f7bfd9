package dev.huddlempi.transport;

/** A thread that is blocked until its goal is met. Its methods need the endpoint's lock. */
public final class Sleeper {
  final Thread thread = Thread.currentThread();
  final Goal goal;

  /** The thread itself reads this without the lock. */
  volatile boolean woken;

  boolean abandoned;

  private final Sleepers sleepers;

  Sleeper(Sleepers sleepers, Goal goal) {
    this.sleepers = sleepers;
    this.goal = goal;
  }

  /** Has the thread look at its goal again, unless it has been woken already. */
  void wake() {
    if (!woken) {
      sleepers.wake(this);
    }
  }
}
