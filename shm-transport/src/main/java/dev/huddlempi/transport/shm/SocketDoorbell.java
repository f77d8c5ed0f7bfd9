package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.link.Doorbell;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.net.StandardProtocolFamily;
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
 * A doorbell that peers ring by writing a byte to a Unix-domain socket in the job's directory. The
 * socket is opened when it is first needed. Without one, the thread polls its armed bits instead.
 */
final class SocketDoorbell implements Doorbell, Consumer<SelectionKey> {
  private static final long POLL_NANOS = 500_000;

  private final DoorbellWords words;
  private final int bits;
  private final ByteBuffer signals = ByteBuffer.allocate(256);

  private volatile @Nullable Selector selector;
  private volatile boolean socketless;
  private volatile boolean armed;

  /** {@code bits} is {@link DoorbellWords#CALLER} or {@link DoorbellWords#PROGRESS}. */
  SocketDoorbell(DoorbellWords words, int bits) {
    this.words = words;
    this.bits = bits;
  }

  @Override
  public void arm(boolean wantsRoom) {
    listen();
    words.arm(wantsRoom ? bits : bits & DoorbellWords.NEWS);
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

  /** Once the doorbell is silent, the job's directory may be on its way out. */
  private synchronized void open() {
    try {
      if (!socketless) {
        Selector opened = Selector.open();
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(words.socket(bits), SegmentDescriptor.MAX_RANKS)
            .configureBlocking(false)
            .register(opened, SelectionKey.OP_ACCEPT);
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
      boolean polls = armed || millis == FOREVER;
      LockSupport.parkNanos(polls ? POLL_NANOS : TimeUnit.MILLISECONDS.toNanos(millis));
      boolean rung = armed && (words.armed() & bits) == 0;
      if (rung) {
        armed = false;
      }
      return rung;
    }
    try {
      return listening.select(this, millis) > 0;
    } catch (IOException broken) {
      socketless = true;
      return true;
    }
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

  /** A thread that has no socket to wait on polls, and so needs no waking. */
  @Override
  public void wakeUp() {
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
