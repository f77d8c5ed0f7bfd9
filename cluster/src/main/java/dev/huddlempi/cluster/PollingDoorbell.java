package dev.huddlempi.cluster;

import dev.huddlempi.transport.spi.Doorbell;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A native MPI cannot wake a thread, so a thread that waits here returns often to poll. */
final class PollingDoorbell implements Doorbell {
  private static final long ARMED_NANOS = 200_000;

  /** The polling interval while a send is pending, which advances only within native calls. */
  private static final long SENDING_NANOS = 2_000_000;

  /** The longest interval. No peer can wake the progress thread, so it must keep polling. */
  private static final long LONGEST_NANOS = 10_000_000;

  private final PacketExchange exchange;
  private volatile boolean armed;
  private volatile @Nullable Thread waiter;

  PollingDoorbell(PacketExchange exchange) {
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
