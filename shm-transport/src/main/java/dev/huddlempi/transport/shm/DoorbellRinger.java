package dev.huddlempi.transport.shm;

import static dev.huddlempi.transport.shm.DoorbellWords.CALLER;
import static dev.huddlempi.transport.shm.DoorbellWords.DATA;
import static dev.huddlempi.transport.shm.DoorbellWords.PROGRESS;
import static dev.huddlempi.transport.shm.DoorbellWords.ROOM;

import dev.huddlempi.agrona.CloseHelper;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import org.jspecify.annotations.Nullable;

/** Tells one peer of what this rank has written to shared memory, and wakes it if it is blocked. */
final class DoorbellRinger {
  /** In place of the sender's rank, if it belongs to another job. That sender is always polled. */
  static final int FOREIGN = -1;

  private final DoorbellWords peer;
  private final int sender;
  private final ByteBuffer signal = ByteBuffer.allocate(1);
  private @Nullable SocketChannel toCaller;
  private @Nullable SocketChannel toProgress;

  DoorbellRinger(DoorbellWords peer, int sender) {
    this.peer = peer;
    this.sender = sender;
  }

  /** After a frame has been published. */
  void signalFrame() {
    VarHandle.fullFence();
    if (sender != FOREIGN && !peer.hasSender(sender)) {
      peer.addSender(sender);
    }
    if ((peer.armed() & DATA) != 0) {
      ring(DATA);
    }
  }

  /** After the head of a ring has been published. */
  void signalRoom() {
    VarHandle.fullFence();
    if ((peer.armed() & ROOM) != 0) {
      ring(ROOM);
    }
  }

  /** After a volatile store that a blocked call may be waiting for. */
  void signalCaller() {
    if ((peer.armed() & DATA & CALLER) != 0) {
      ring(DATA & CALLER);
    }
  }

  private synchronized void ring(int reasons) {
    int armed = peer.armed() & reasons;
    if ((armed & CALLER) != 0 && peer.disarm(CALLER)) {
      toCaller = send(toCaller, CALLER);
    }
    if ((armed & PROGRESS) != 0 && peer.disarm(PROGRESS)) {
      ringProgress();
    }
  }

  /** Rings whether the doorbell is armed or not. */
  synchronized void ringProgress() {
    toProgress = send(toProgress, PROGRESS);
  }

  synchronized void close() {
    CloseHelper.quietCloseAll(toCaller, toProgress);
  }

  /**
   * Writes a byte to a doorbell's socket, and returns the connection for the next time. The write
   * never blocks, so an interrupt of the caller does not close the connection.
   */
  private @Nullable SocketChannel send(@Nullable SocketChannel connected, int doorbell) {
    SocketChannel channel = connected;
    try {
      // On Windows a socket's file is a kind of link, which leads nowhere.
      if (channel == null && Files.exists(peer.socket(doorbell), LinkOption.NOFOLLOW_LINKS)) {
        channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        channel.configureBlocking(false);
        boolean open = channel.connect(UnixDomainSocketAddress.of(peer.socket(doorbell)));
        for (; !open; open = channel.finishConnect()) {
          Thread.yield();
        }
      }
      if (channel != null) {
        channel.write(signal.clear());
      }
      return channel;
    } catch (IOException ended) {
      // The peer has ended, or is opening its socket and will then look for frames itself.
      CloseHelper.quietClose(channel);
      return null;
    }
  }
}
