package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.agrona.BufferUtil;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * One rank's bell: a word in its slot that says whether to ring, and a Unix-domain socket in the
 * job's directory that makes the noise. Whoever rings clears the word, so a sleep costs its peers
 * one system call in all.
 */
final class Bell {
  static final int ARMED = 1;
  static final int WANTS_ROOM = 2;

  /** Who is to be woken is a thread inside a call, not the helper. */
  static final int DOZING = 4;

  private final JobSegment segment;
  private final int rank;
  private final long wordAddress;
  private final long restingAddress;
  private final long idlerAddress;
  private final Fifo fifo;
  private @Nullable SocketChannel wire;

  Bell(JobSegment segment, int rank) {
    this.segment = segment;
    this.rank = rank;
    idlerAddress = BufferUtil.address(segment.memory()) + SegmentDescriptor.IDLER_OFFSET;
    fifo = new Fifo(segment.dozePipe(rank));
    wordAddress = BufferUtil.address(segment.memory()) + segment.descriptor().bellOffset(rank);
    restingAddress =
        BufferUtil.address(segment.memory()) + segment.descriptor().restingOffset(rank);
  }

  void setResting(boolean resting) {
    UnsafeApi.putInt(restingAddress, resting ? 1 : 0);
  }

  boolean isResting() {
    return UnsafeApi.getIntVolatile(null, restingAddress) != 0;
  }

  boolean swapIdler() {
    if (UnsafeApi.getIntVolatile(null, idlerAddress) == rank) {
      return false;
    }
    UnsafeApi.putInt(idlerAddress, rank);
    return true;
  }

  UnixDomainSocketAddress socket() {
    return UnixDomainSocketAddress.of(socketFile());
  }

  private Path socketFile() {
    return segment.directory().resolve("bell-" + rank);
  }

  void set(int reasons) {
    UnsafeApi.putIntVolatile(null, wordAddress, reasons);
  }

  void ringIf(int reason) {
    if ((UnsafeApi.getIntVolatile(null, wordAddress) & reason) != 0) {
      clearAndRing();
    }
  }

  private void clearAndRing() {
    int reasons = UnsafeApi.getAndSetInt(null, wordAddress, 0);
    if ((reasons & DOZING) != 0) {
      fifo.ring();
    } else if (reasons != 0) {
      ringHelper();
    }
  }

  long pause() {
    return UnsafeApi.getLongVolatile(null, idlerAddress + SegmentDescriptor.PAUSE_AFTER_IDLER);
  }

  void setPause(long word) {
    UnsafeApi.putLongVolatile(null, idlerAddress + SegmentDescriptor.PAUSE_AFTER_IDLER, word);
  }

  boolean isClear() {
    return UnsafeApi.getIntVolatile(null, wordAddress) == 0;
  }

  Fifo fifo() {
    return fifo;
  }

  /** The channel never blocks, so an interrupt of the caller does not close it. */
  synchronized void ringHelper() {
    try {
      if (wire == null && socketFile().toFile().exists()) {
        wire = connect();
      }
      if (wire != null) {
        wire.write(ByteBuffer.allocate(1));
      }
    } catch (IOException notListening) {
      // The rank has ended, or has yet to listen and will look at its rings when it does.
    }
  }

  synchronized void hangUp() {
    fifo.close();
    try {
      if (wire != null) {
        wire.close();
      }
    } catch (IOException broken) {
      // Nobody listens any more.
    }
  }

  private SocketChannel connect() throws IOException {
    SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      channel.configureBlocking(false);
      if (channel.connect(socket()) || channel.finishConnect()) {
        return channel;
      }
      throw new IOException("the connection is still pending");
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }
}
