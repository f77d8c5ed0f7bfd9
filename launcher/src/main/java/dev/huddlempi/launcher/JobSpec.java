package dev.huddlempi.launcher;

import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;

/**
 * A job to run. Its ranks are numbered through the programs in order.
 *
 * @param stdin what rank 0 reads; {@link Redirect#PIPE} gives it no input, like the other ranks
 * @param tagsOutput whether each line of output is marked with its rank
 * @param timeout how long the job may run; zero for no limit
 */
public record JobSpec(
    List<Program> programs,
    Redirect stdin,
    OutputStream stdout,
    OutputStream stderr,
    boolean tagsOutput,
    Duration timeout) {

  public JobSpec(List<Program> programs, Redirect stdin, OutputStream stdout, OutputStream stderr) {
    this(programs, stdin, stdout, stderr, false, Duration.ZERO);
  }
}
