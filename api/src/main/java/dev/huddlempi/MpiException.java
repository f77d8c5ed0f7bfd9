package dev.huddlempi;

import org.jspecify.annotations.Nullable;

/** An MPI call has failed. The message names the rank, the call, its source line and the cause. */
public final class MpiException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorClass errorClass;

  /** The problem continues a sentence whose subject is the call. */
  MpiException(ErrorClass errorClass, String problem) {
    this(errorClass, problem, null);
  }

  MpiException(ErrorClass errorClass, String problem, @Nullable Throwable cause) {
    super(
        Session.rankPrefix() + CallSite.of(new Throwable().getStackTrace()) + " " + problem, cause);
    this.errorClass = errorClass;
  }

  public ErrorClass errorClass() {
    return errorClass;
  }
}
