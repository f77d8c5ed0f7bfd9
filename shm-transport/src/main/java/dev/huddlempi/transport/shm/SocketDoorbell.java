package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.spi.Doorbell;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A doorbell that peers ring by writing a byte to a Unix-domain socket in the job's directory.
 * Opening the socket costs a JVM tens of milliseconds, which a short job would not earn back. So a
 * thread first polls its armed bits between short sleeps, as it does on a system without such
 * sockets.
 */
final class SocketDoorbell implements Doorbell, Consumer<SelectionKey> {
  private static final long FIRST_SLEEP_NANOS = 20_000;
  private static final long LONGEST_SLEEP_NANOS = 2_000_000;

  /** This many short sleeps cost about as much as opening the socket. */
  private static final int SLEEPS_BEFORE_SOCKET = 400;

  private final DoorbellWords words;
  private final int bits;
  private final ByteBuffer signals = ByteBuffer.allocate(256);

  private volatile @Nullable Selector selector;
  private volatile boolean socketless;
  private volatile boolean armed;
  private volatile boolean wokenUp;

  /** Only the thread that waits on this doorbell counts them. */
  private int sleeps;

  /** {@code bits} is {@link DoorbellWords#CALLER} or {@link DoorbellWords#PROGRESS}. */
  SocketDoorbell(DoorbellWords words, int bits) {
    this.words = words;
    this.bits = bits;
  }

  @Override
  public void arm(boolean wantsRoom) {
    words.arm(wantsRoom ? bits : bits & DoorbellWords.DATA);
    armed = true;
  }

  @Override
  public void disarm() {
    if (armed) {
      armed = false;
      words.disarm(bits);
    }
  }

  @Override
  public void listen() {
    if (selector == null && !socketless) {
      open();
    }
  }

  /** Opens no socket after {@link #silence}, since the job's directory may soon be deleted. */
  private synchronized void open() {
    try {
      if (!socketless) {
        ServerSocketChannel server =
            ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(words.socket(bits)), SegmentDescriptor.MAX_RANKS);
        Selector opened = Selector.open();
        server.configureBlocking(false).register(opened, SelectionKey.OP_ACCEPT);
        selector = opened;
      }
    } catch (IOException | UnsupportedOperationException noSocket) {
      // The job's path may be too long for a socket, or the system may have none.
      socketless = true;
    }
  }

  @Override
  public boolean await(long millis) {
    Selector listening = selector;
    if (listening == null || socketless) {
      return poll(millis);
    }
    try {
      return listening.select(this, millis) > 0;
    } catch (IOException broken) {
      socketless = true;
      return true;
    }
  }

  /** Also returns true once it has opened the socket, since a ring may have come before that. */
  private boolean poll(long millis) {
    long limit = TimeUnit.MILLISECONDS.toNanos(millis);
    if (!armed && millis != FOREVER) {
      LockSupport.parkNanos(limit);
      return false;
    }
    long start = System.nanoTime();
    for (long nanos = FIRST_SLEEP_NANOS;
        !wokenUp;
        nanos = Math.min(nanos + nanos / 2, LONGEST_SLEEP_NANOS)) {
      if (armed && (words.armed() & bits) == 0) {
        armed = false;
        return true;
      }
      if (millis != FOREVER && System.nanoTime() - start >= limit) {
        return false;
      }
      if (++sleeps == SLEEPS_BEFORE_SOCKET) {
        listen();
        return true;
      }
      LockSupport.parkNanos(nanos);
      if (Thread.currentThread().isInterrupted()) {
        return false;
      }
    }
    wokenUp = false;
    return false;
  }

  /** Takes a new connection, or the bytes that have rung. */
  @Override
  public void accept(SelectionKey key) {
    try {
      if (!(key.channel() instanceof ServerSocketChannel server)) {
        drain((SocketChannel) key.channel());
        return;
      }
      for (SocketChannel ringer = server.accept(); ringer != null; ringer = server.accept()) {
        ringer.configureBlocking(false).register(key.selector(), SelectionKey.OP_READ);
        drain(ringer);
      }
    } catch (IOException noMoreFiles) {
      socketless = true;
    }
  }

  private void drain(SocketChannel ringer) throws IOException {
    int read;
    try {
      read = ringer.read(signals.clear());
    } catch (IOException reset) {
      read = -1;
    }
    if (read < 0) {
      ringer.close();
    }
  }

  @Override
  public void wakeUp() {
    wokenUp = true;
    Selector listening = selector;
    if (listening != null) {
      listening.wakeup();
    }
  }

  @Override
  public synchronized void silence() {
    socketless = true;
    wakeUp();
  }
}
