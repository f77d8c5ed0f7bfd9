package dev.huddlempi.transport.progress;

/** Ends a wait that can never be met, in a job that is about to be ended. */
public final class WaitAbandonedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  WaitAbandonedException() {}
}
