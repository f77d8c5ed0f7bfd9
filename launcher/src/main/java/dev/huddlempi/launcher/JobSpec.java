package dev.huddlempi.launcher;

import java.io.FileDescriptor;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;

/**
 * A job to run. Its ranks are numbered through the programs in order.
 *
 * @param timeout how long the job may run; zero for no limit
 */
public record JobSpec(
    List<Program> programs,
    Streams streams,
    Duration timeout,
    Debugging debugging,
    Companion companion) {

  /**
   * Where the ranks' input comes from and their output goes.
   *
   * @param reader the rank that reads the launcher's standard input, {@link #NO_RANK} or {@link
   *     #EVERY_RANK}
   */
  public record Streams(int reader, OutputStream stdout, OutputStream stderr, OutputFormat format) {
    public static final int NO_RANK = -1;
    public static final int EVERY_RANK = -2;

    /** For ranks that have no input. */
    public Streams(OutputStream stdout, OutputStream stderr) {
      this(NO_RANK, stdout, stderr, OutputFormat.PLAIN);
    }

    /** Those of the launcher's process, with the input for rank 0. */
    public static Streams inherited(boolean tagged) {
      return inherited(0, tagged ? OutputFormat.TAGGED : OutputFormat.PLAIN);
    }

    public static Streams inherited(int reader, OutputFormat format) {
      return new Streams(
          reader,
          new StandardStream(FileDescriptor.out),
          new StandardStream(FileDescriptor.err),
          format);
    }
  }

  public JobSpec(List<Program> programs, Streams streams, Duration timeout) {
    this(programs, streams, timeout, Debugging.OFF, Companion.NONE);
  }
}
