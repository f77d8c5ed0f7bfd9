package dev.huddlempi.launcher.output;

import java.io.FileDescriptor;
import java.io.OutputStream;

/**
 * Where the ranks' input comes from and their output goes.
 *
 * @param stdinRank the rank that reads the launcher's standard input, {@link #NO_RANK} or {@link
 *     #EVERY_RANK}
 */
public record JobStreams(
    int stdinRank, OutputStream stdout, OutputStream stderr, OutputFormat format) {
  public static final int NO_RANK = -1;
  public static final int EVERY_RANK = -2;

  /** For ranks that have no input. */
  public JobStreams(OutputStream stdout, OutputStream stderr) {
    this(NO_RANK, stdout, stderr, OutputFormat.PLAIN);
  }

  /** The streams of the launcher's process, with the input going to rank 0. */
  public static JobStreams inherited(boolean tagged) {
    return inherited(0, tagged ? OutputFormat.TAGGED : OutputFormat.PLAIN);
  }

  public static JobStreams inherited(int stdinRank, OutputFormat format) {
    return new JobStreams(
        stdinRank,
        new StandardStream(FileDescriptor.out),
        new StandardStream(FileDescriptor.err),
        format);
  }
}
