package dev.huddlempi.simulator.rerun;

import dev.huddlempi.simulator.protocol.Event;
import dev.huddlempi.simulator.protocol.RankControl;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Gives every run of a rank the same standard input, and reads no more of it than a run asks. */
final class RecordedInput {
  /** In the job's directory: what earlier jobs have read of the launcher's standard input. */
  static final String FILE_NAME = "input";

  private static final int BLOCK_BYTES = 8192;

  private final InputStream source = new FileInputStream(FileDescriptor.in);
  private final Bytes recorded = new Bytes();
  private boolean ended;

  private static final class Bytes extends ByteArrayOutputStream {
    int copy(int position, byte[] to, int offset, int length) {
      int copied = Math.min(length, count - position);
      System.arraycopy(buf, position, to, offset, copied);
      return copied;
    }
  }

  RecordedInput(Path jobDirectory) throws IOException {
    if (RankControl.RANK == 0) {
      recorded.writeBytes(Files.readAllBytes(jobDirectory.resolve(FILE_NAME)));
    }
  }

  InputStream fromStart() {
    return new InputStream() {
      private int position;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length > 0 && position == recorded.size() && !readMore()) {
          return -1;
        }
        int copied = recorded.copy(position, bytes, offset, length);
        position += copied;
        return copied;
      }
    };
  }

  private boolean readMore() throws IOException {
    byte[] block = new byte[BLOCK_BYTES];
    int count = ended ? -1 : source.read(block);
    ended = count < 0;
    if (!ended) {
      recorded.write(block, 0, count);
      RankControl.tell(Event.Type.READ, Arrays.copyOf(block, count));
    }
    return !ended;
  }
}
