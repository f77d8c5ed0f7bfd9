package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.platform.Encodings;
import dev.huddlempi.launcher.protocol.RankEnvironment;
import dev.huddlempi.launcher.protocol.WriteOrderLog;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;

/** A rank's standard output or error, which records each write in the {@link WriteOrderLog}. */
public final class LoggedStream extends OutputStream {
  private final FileOutputStream target;
  private final WriteOrderLog log;
  private final int pipe;

  private LoggedStream(FileDescriptor descriptor, WriteOrderLog log, int pipe) {
    target = new FileOutputStream(descriptor);
    this.log = log;
    this.pipe = pipe;
  }

  /** Replaces {@code System.out} and {@code System.err}, unless an agent has done so already. */
  static void install() {
    String description = System.getenv(RankEnvironment.OUTPUT_VARIABLE);
    if (description == null
        || System.out.getClass() != PrintStream.class
        || System.err.getClass() != PrintStream.class) {
      return;
    }
    String[] parts = description.split(" ", 3);
    try {
      WriteOrderLog log = new WriteOrderLog(Path.of(parts[2]));
      System.setOut(printer(FileDescriptor.out, Encodings.STDOUT, log, Integer.parseInt(parts[0])));
      System.setErr(printer(FileDescriptor.err, Encodings.STDERR, log, Integer.parseInt(parts[1])));
    } catch (IOException jobHasEnded) {
      // The rank is about to be ended too, and its own streams serve until then.
    }
  }

  /** Buffers and encodes as the JVM's own stream does. */
  private static PrintStream printer(
      FileDescriptor descriptor, String name, WriteOrderLog log, int pipe) {
    return new PrintStream(
        new BufferedOutputStream(new LoggedStream(descriptor, log, pipe)),
        true,
        Encodings.of(name));
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (log.isLost(pipe) || !target.getFD().valid()) {
      throw new IOException("the job's output cannot be written");
    }
    for (int done = 0; done < length; ) {
      int part = Math.min(length - done, WriteOrderLog.FIELD_MAX);
      log.append(pipe, part);
      target.write(bytes, offset + done, part);
      done += part;
    }
  }

  @Override
  public void close() throws IOException {
    target.close();
  }
}
