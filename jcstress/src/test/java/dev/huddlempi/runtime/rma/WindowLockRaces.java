package dev.huddlempi.runtime.rma;

import dev.huddlempi.transport.memory.Regions;
import java.nio.ByteBuffer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.ZZZ_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** Any outcome that is not listed fails. */
public final class WindowLockRaces {
  private WindowLockRaces() {}

  private static WindowLock lock() {
    return new WindowLock(
        Regions.mapped(ByteBuffer.allocateDirect(WindowLock.BYTES), 0, WindowLock.BYTES));
  }

  private static void acquire(WindowLock lock, boolean exclusive) {
    while (!lock.tryLock(exclusive)) {
      Thread.onSpinWait();
    }
  }

  /** Exclusive holders take turns, and each sees what the other wrote. */
  @JCStressTest
  @Outcome(
      id = {"1, 2", "2, 1"},
      expect = Expect.ACCEPTABLE)
  @State
  public static class Exclusive {
    private final WindowLock lock = lock();
    private int count;

    @Actor
    public void first(II_Result seen) {
      seen.r1 = increment();
    }

    @Actor
    public void second(II_Result seen) {
      seen.r2 = increment();
    }

    private int increment() {
      acquire(lock, true);
      int value = ++count;
      lock.unlock(true);
      return value;
    }
  }

  /** A shared holder sees all of an exclusive epoch, or none. */
  @JCStressTest
  @Outcome(
      id = {"0, 0", "1, 1"},
      expect = Expect.ACCEPTABLE)
  @State
  public static class SharedAndExclusive {
    private final WindowLock lock = lock();
    private int first;
    private int second;

    @Actor
    public void writer() {
      acquire(lock, true);
      first = 1;
      second = 1;
      lock.unlock(true);
    }

    @Actor
    public void reader(II_Result seen) {
      acquire(lock, false);
      seen.r1 = first;
      seen.r2 = second;
      lock.unlock(false);
    }
  }

  /** Shared locks never refuse each other, and leave the lock free. */
  @JCStressTest
  @Outcome(id = "true, true, true", expect = Expect.ACCEPTABLE)
  @State
  public static class Shared {
    private final WindowLock lock = lock();

    @Actor
    public void first(ZZZ_Result got) {
      got.r1 = lock.tryLock(false);
      lock.unlock(false);
    }

    @Actor
    public void second(ZZZ_Result got) {
      got.r2 = lock.tryLock(false);
      lock.unlock(false);
    }

    @Arbiter
    public void afterwards(ZZZ_Result got) {
      got.r3 = lock.tryLock(true);
    }
  }

  /** Either the waiter gets the lock, or the holder learns that it must wake someone. */
  @JCStressTest
  @Outcome(
      id = {"true, true", "true, false", "false, true"},
      expect = Expect.ACCEPTABLE)
  @State
  public static class Handover {
    private final WindowLock lock = lock();

    public Handover() {
      acquire(lock, true);
    }

    @Actor
    public void holder(ZZ_Result seen) {
      lock.unlock(true);
      seen.r1 = lock.hasWaiters();
    }

    @Actor
    public void waiter(ZZ_Result seen) {
      lock.countWaiter(1);
      seen.r2 = lock.tryLock(true);
    }
  }

  /** No accumulate is lost. */
  @JCStressTest
  @Outcome(
      id = {"1, 2", "2, 1"},
      expect = Expect.ACCEPTABLE)
  @State
  public static class Update {
    private final WindowLock lock = lock();
    private int count;

    @Actor
    public void first(II_Result seen) {
      seen.r1 = accumulate();
    }

    @Actor
    public void second(II_Result seen) {
      seen.r2 = accumulate();
    }

    private int accumulate() {
      lock.beginUpdate();
      int value = ++count;
      lock.endUpdate();
      return value;
    }
  }
}
