package dev.huddlempi.launcher.output;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.locks.LockSupport;

/** The launcher's own standard output or error, which tells a closed pipe from a failed write. */
final class StandardStream extends OutputStream {
  private static final long FULL_PAUSE_NANOS = 1_000_000;

  /** The descriptor may be non-blocking, and only a channel reports a partial write to it. */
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

  /** Tells a file from a pipe by its position, since the text of an error depends on the locale. */
  private boolean isFile() {
    try {
      return channel.position() >= 0;
    } catch (IOException notSeekable) {
      return false;
    }
  }
}
