package dev.huddlempi.launcher;

/** Why a job cannot start, in words for the user: it is shown without a stack trace. */
public class LaunchException extends Exception {
  private static final long serialVersionUID = 1L;

  public LaunchException(String message) {
    super(message);
  }

  public LaunchException(String message, Throwable cause) {
    super(message + ": " + cause, cause);
  }
}
