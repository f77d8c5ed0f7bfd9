package dev.huddlempi.launcher;

/** The exit statuses of a job, and how to read that of a rank's process. */
public final class ExitStatus {
  public static final int FAILURE = 1;

  /** The command line is wrong. */
  public static final int USAGE = 2;

  /** The same status as that of the {@code timeout} command. */
  public static final int TIMEOUT = 124;

  /** The JDK reports death by a signal as this plus the signal's number. */
  private static final int SIGNAL_BASE = 128;

  private static final int MAX_SIGNAL = 64;

  private ExitStatus() {}

  /** An exit status keeps only the low byte of a code. A code such as 256 must still fail. */
  public static int of(int code) {
    int status = code & 0xff;
    return status == 0 && code != 0 ? FAILURE : status;
  }

  public static boolean mayBeSignal(int status) {
    return status > SIGNAL_BASE && status <= SIGNAL_BASE + MAX_SIGNAL;
  }

  /** Names the signals whose numbers all Unix systems share. */
  public static String signal(int status) {
    int number = status - SIGNAL_BASE;
    return "signal "
        + number
        + switch (number) {
          case 1 -> " (SIGHUP)";
          case 2 -> " (SIGINT)";
          case 6 -> " (SIGABRT)";
          case 9 -> " (SIGKILL), sent by a user or by the system for lack of memory";
          case 11 -> " (SIGSEGV)";
          case 15 -> " (SIGTERM)";
          default -> "";
        };
  }
}
