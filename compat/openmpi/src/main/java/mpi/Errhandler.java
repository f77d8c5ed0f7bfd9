package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.runtime.error.JobFailure;

/** What becomes of an error: it ends the job, or the call throws it. */
public final class Errhandler {
  private final boolean fatal;

  Errhandler(boolean fatal) {
    this.fatal = fatal;
  }

  /** Ends the job, or returns the exception to throw. */
  MPIException raise(MpiException error) {
    return raise(error, error.errorClass());
  }

  /** The same, for a call that throws another class than that of the cause. */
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

  /** Handles an error code of the program's own. */
  void call(int code) {
    if (fatal) {
      JobFailure.abort(code, JobFailure.describe("ends the job with error code " + code + "."));
    }
  }
}
