package dev.huddlempi.junit.protocol;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Carries serialized objects between the build's JVM and one rank. Each is sent with its length,
 * and not through a stream, because on JDK 17 a channel's streams cannot read and write at once.
 */
public final class ObjectChannel implements Closeable {
  private final SocketChannel channel;

  public ObjectChannel(SocketChannel channel) {
    this.channel = channel;
  }

  /** The socket is in the job's directory, which only the job's user can enter. */
  public static UnixDomainSocketAddress addressIn(Path jobDirectory) {
    return UnixDomainSocketAddress.of(jobDirectory.resolve("tests"));
  }

  public static byte[] serialize(@Nullable Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  static Object deserialize(byte[] bytes) throws IOException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException("a class of the test is not on the ranks' class path", e);
    }
  }

  public void send(byte[] serialized) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + serialized.length);
    channel.write(frame.putInt(serialized.length).put(serialized).flip());
  }

  public <T> T receive(Class<T> type) throws IOException {
    return type.cast(deserialize(read(read(Integer.BYTES).getInt(0)).array()));
  }

  private ByteBuffer read(int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes;
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException broken) {
      // The other end has gone already.
    }
  }
}
