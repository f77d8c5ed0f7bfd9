package dev.huddlempi.launcher;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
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
   * @param stdin what rank 0 reads; {@link Redirect#PIPE} gives it no input, like the other ranks
   * @param tagged whether each line of output is marked with its rank
   */
  public record Streams(Redirect stdin, OutputStream stdout, OutputStream stderr, boolean tagged) {
    /** Those of the launcher's process. */
    public static Streams inherited(boolean tagged) {
      return new Streams(
          Redirect.INHERIT,
          new FileOutputStream(FileDescriptor.out),
          new FileOutputStream(FileDescriptor.err),
          tagged);
    }
  }

  public JobSpec(List<Program> programs, Streams streams, Duration timeout) {
    this(programs, streams, timeout, Debugging.OFF, Companion.NONE);
  }
}
