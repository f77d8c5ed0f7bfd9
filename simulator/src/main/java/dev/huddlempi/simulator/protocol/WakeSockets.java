package dev.huddlempi.simulator.protocol;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Lets a coordinator wake a sleeping rank, by a byte on a Unix-domain socket in the job's
 * directory. A hundred ranks that polled the control file would leave no processor to the one that
 * has work. On a system without such sockets they have to poll.
 */
public final class WakeSockets implements Closeable {
  private final @Nullable SocketChannel[] toRank;
  private final ByteBuffer signal = ByteBuffer.allocateDirect(1);
  private @Nullable ServerSocketChannel server;

  /** The coordinator's end. */
  public WakeSockets(Path jobDirectory, int ranks) {
    toRank = new SocketChannel[ranks];
    try {
      server =
          ServerSocketChannel.open(StandardProtocolFamily.UNIX)
              .bind(addressIn(jobDirectory), ranks);
      server.configureBlocking(false);
    } catch (IOException | UnsupportedOperationException noSockets) {
      // No rank can connect, so none will sleep.
    }
  }

  private static UnixDomainSocketAddress addressIn(Path jobDirectory) {
    return UnixDomainSocketAddress.of(jobDirectory.resolve("wake"));
  }

  /** Takes the connections that are waiting. Each starts with its rank's number. */
  public void acceptRanks() throws IOException {
    if (server == null) {
      return;
    }
    for (SocketChannel next = server.accept(); next != null; next = server.accept()) {
      ByteBuffer number = ByteBuffer.allocate(Integer.BYTES);
      while (number.hasRemaining() && next.read(number) >= 0) {
        Thread.onSpinWait();
      }
      if (!number.hasRemaining()) {
        toRank[number.getInt(0)] = next;
      }
    }
  }

  /** The rank has said that it sleeps, which it does only once it has connected. */
  public void wake(int rank) {
    try {
      if (toRank[rank] == null) {
        acceptRanks();
      }
      SocketChannel channel = toRank[rank];
      if (channel != null) {
        channel.write(signal.clear());
      }
    } catch (IOException ended) {
      // The launcher reports a rank that has died.
    }
  }

  @Override
  public void close() throws IOException {
    for (SocketChannel channel : toRank) {
      if (channel != null) {
        channel.close();
      }
    }
    if (server != null) {
      server.close();
    }
  }

  /** A rank's end. */
  public static final class Sleeper {
    private final SocketChannel channel;
    private final Selector selector = Selector.open();
    private final ByteBuffer signals = ByteBuffer.allocateDirect(64);

    private Sleeper(SocketChannel channel) throws IOException {
      this.channel = channel;
      channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
    }

    /** Null if the rank has to poll. */
    public static @Nullable Sleeper connect(Path jobDirectory, int rank) {
      boolean interrupted = Thread.interrupted();
      try {
        SocketChannel channel = SocketChannel.open(addressIn(jobDirectory));
        channel.write(ByteBuffer.allocate(Integer.BYTES).putInt(0, rank));
        return new Sleeper(channel);
      } catch (IOException | UnsupportedOperationException noSockets) {
        return null;
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }

    /** Returns when woken, at once if interrupted, or when the coordinator has closed its end. */
    public void sleep() {
      try {
        selector.selectedKeys().clear();
        selector.select();
        channel.read(signals.clear());
      } catch (IOException closed) {
        // The caller looks at the control file again.
      }
    }
  }
}
