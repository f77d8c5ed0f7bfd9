package dev.huddlempi;

import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.runtime.error.JobFailure;
import org.jspecify.annotations.Nullable;

/** An MPI call has failed. The message names the rank, the call, its source line and the cause. */
public final class MpiException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorClass errorClass;

  /**
   * An error of the MPI call that this thread is in. The message is the rank, the call and its
   * line, followed by the problem.
   */
  public MpiException(ErrorClass errorClass, String problem) {
    super(JobFailure.describe(problem));
    this.errorClass = errorClass;
  }

  /** The runtime loads this class by its name, to raise its errors. */
  static final class Factory implements ErrorKind.Factory {
    @Override
    public RuntimeException create(String errorClass, String problem, @Nullable Throwable cause) {
      MpiException error = new MpiException(ErrorClass.valueOf(errorClass), problem);
      if (cause != null) {
        error.initCause(cause);
      }
      return error;
    }

    @Override
    public @Nullable String errorClassOf(RuntimeException exception) {
      return exception instanceof MpiException error ? error.errorClass.name() : null;
    }
  }

  public ErrorClass errorClass() {
    return errorClass;
  }
}
