package dev.huddlempi.launcher.platform;

/** What the exit status of a process can hold, and what it stands for. */
public final class ExitStatus {
  public static final int FAILURE = 1;

  /** As the {@code timeout} command has it. */
  public static final int TIMEOUT = 124;

  /** The JDK reports death by a signal as this plus the signal's number. */
  private static final int SIGNAL_BASE = 128;

  private static final int MAX_SIGNAL = 64;

  private ExitStatus() {}

  /** The low byte of a code, which is all that a status keeps; but no failure becomes success. */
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
