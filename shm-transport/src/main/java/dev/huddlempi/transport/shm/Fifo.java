package dev.huddlempi.transport.shm;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A named pipe on which one rank dozes. Waking through it is one native call at each end, where a
 * socket takes so much Java code that the JIT has no time to compile it.
 */
final class Fifo {
  private final File file;
  private final byte[] noise = new byte[64];
  private boolean tried;
  private @Nullable RandomAccessFile pipe;

  Fifo(Path path) {
    file = path.toFile();
  }

  /** The launcher makes the pipes only where they help, and where the system has them. */
  synchronized @Nullable RandomAccessFile open() {
    if (!tried) {
      tried = true;
      try {
        // For reading and writing, so that neither this nor a write depends on the other end.
        pipe = file.exists() ? new RandomAccessFile(file, "rw") : null;
      } catch (IOException unusable) {
        pipe = null;
      }
    }
    return pipe;
  }

  void await() {
    RandomAccessFile opened = open();
    try {
      if (opened != null) {
        opened.read(noise);
      }
    } catch (IOException broken) {
      // The caller looks again, as after any other wake-up.
    }
  }

  void ring() {
    RandomAccessFile opened = open();
    try {
      if (opened != null) {
        opened.write(0);
      }
    } catch (IOException broken) {
      // The dozer's own helper wakes it at the next tick.
    }
  }

  synchronized void close() {
    try {
      if (pipe != null) {
        pipe.close();
      }
    } catch (IOException broken) {
      // Nobody dozes on it any more.
    }
  }
}
