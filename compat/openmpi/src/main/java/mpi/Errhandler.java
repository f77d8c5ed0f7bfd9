package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.runtime.error.JobFailure;

/** An error handler: an error either ends the job, or is thrown by the call. */
public final class Errhandler {
  private final boolean fatal;

  Errhandler(boolean fatal) {
    this.fatal = fatal;
  }

  /** Ends the job if this handler is fatal, and otherwise returns the exception to throw. */
  MPIException raise(MpiException error) {
    return raise(error, error.errorClass());
  }

  /** Raises an error whose exception gets another error class, such as IN_STATUS. */
  MPIException raise(MpiException error, ErrorClass thrownAs) {
    if (!Lifecycle.isRunning()) {
      return new MPIException(String.valueOf(error.getMessage()));
    }
    if (fatal) {
      JobFailure.abort(
          error.errorClass().code(), error.getMessage() + " (MPI_ERR_" + error.errorClass() + ")");
    }
    return new MPIException(thrownAs.code(), "MPI_ERR_" + thrownAs + ": " + error.getMessage());
  }

  /** Handles an error code that the program has passed to callErrhandler. */
  void call(int code) {
    if (fatal) {
      JobFailure.abort(code, JobFailure.describe("ends the job with error code " + code + "."));
    }
  }
}
