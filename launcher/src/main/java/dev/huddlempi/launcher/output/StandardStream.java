package dev.huddlempi.launcher.output;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.locks.LockSupport;

/** The launcher's own standard output or error, which tells a reader's end from a failed write. */
final class StandardStream extends OutputStream {
  private static final long FULL_PAUSE_NANOS = 1_000_000;

  /** Unlike a stream, a channel says how much a descriptor took that is set not to block. */
  private final FileChannel channel;

  /** Nobody reads the pipe or terminal any more, as after {@code | head}. That is no failure. */
  static final class ReaderGoneException extends IOException {
    private static final long serialVersionUID = 1;

    ReaderGoneException(IOException cause) {
      super(cause);
    }
  }

  StandardStream(FileDescriptor descriptor) {
    channel = new FileOutputStream(descriptor).getChannel();
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length);
    try {
      while (rest.hasRemaining()) {
        if (channel.write(rest) == 0) {
          LockSupport.parkNanos(FULL_PAUSE_NANOS);
        }
      }
    } catch (IOException e) {
      throw isFile() ? e : new ReaderGoneException(e);
    }
  }

  /** The error's text depends on the locale, but only a file has a position. */
  private boolean isFile() {
    try {
      return channel.position() >= 0;
    } catch (IOException notSeekable) {
      return false;
    }
  }
}
