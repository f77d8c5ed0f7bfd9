package dev.huddlempi.cluster;

import dev.huddlempi.transport.spi.Doorbell;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A native MPI cannot wake a thread, so while this bell is armed it rings at short intervals. */
final class PollingDoorbell implements Doorbell {
  private static final long ARMED_NANOS = 200_000;

  /** A send that a caller has left behind moves on only when the native MPI is called. */
  private static final long SENDING_NANOS = 2_000_000;

  /**
   * Nobody can wakeProgressThread the progress thread, so its tick does not slow down in a large
   * job.
   */
  private static final long LONGEST_NANOS = 10_000_000;

  private final Exchange exchange;
  private volatile boolean armed;
  private volatile @Nullable Thread waiter;

  PollingDoorbell(Exchange exchange) {
    this.exchange = exchange;
  }

  @Override
  public void arm(boolean wantsRoom) {
    if (!armed) {
      armed = true;
      wakeUp();
    }
  }

  @Override
  public void disarm() {
    armed = false;
  }

  @Override
  public boolean await(long millis) {
    waiter = Thread.currentThread();
    long unarmed =
        exchange.isSending()
            ? SENDING_NANOS
            : Math.min(LONGEST_NANOS, TimeUnit.MILLISECONDS.toNanos(millis));
    LockSupport.parkNanos(armed || millis == FOREVER ? ARMED_NANOS : unarmed);
    return armed;
  }

  @Override
  public void wakeUp() {
    LockSupport.unpark(waiter);
  }
}
