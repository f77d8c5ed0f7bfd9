package dev.huddlempi.junit;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/**
 * The connection between the build's JVM and one rank. It frames each object, because on JDK 17 a
 * channel's streams cannot read and write at the same time.
 */
final class Wire implements Closeable {
  private final SocketChannel channel;

  Wire(SocketChannel channel) {
    this.channel = channel;
  }

  /** Only the job's user can reach it there. */
  static UnixDomainSocketAddress addressIn(Path jobDirectory) {
    return UnixDomainSocketAddress.of(jobDirectory.resolve("tests"));
  }

  static ByteBuffer frame(Serializable value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(new byte[Integer.BYTES]);
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return ByteBuffer.wrap(bytes.toByteArray()).putInt(0, bytes.size() - Integer.BYTES);
  }

  void send(ByteBuffer frame) throws IOException {
    channel.write(frame.duplicate());
  }

  <T> T receive(Class<T> type) throws IOException {
    byte[] bytes = read(read(Integer.BYTES).getInt(0)).array();
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException("a class of the test is not on the ranks' class path", e);
    }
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
