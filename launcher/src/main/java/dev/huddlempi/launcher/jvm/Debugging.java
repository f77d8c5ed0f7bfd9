package dev.huddlempi.launcher.jvm;

/**
 * How a debugger reaches a job's ranks.
 *
 * @param asThreads whether the ranks are threads of the launcher's own JVM
 * @param rank the rank whose JVM waits for a debugger, or {@link #NO_RANK}
 * @param port where that JVM listens; 0 for any free one
 */
public record Debugging(boolean asThreads, int rank, int port) {
  public static final int NO_RANK = -1;
  public static final Debugging OFF = new Debugging(false, NO_RANK, 0);
  public static final Debugging AS_THREADS = new Debugging(true, NO_RANK, 0);

  /** The agent listens on loopback only, since a debugger can run any code. */
  String agentOption() {
    return "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:" + port;
  }
}
