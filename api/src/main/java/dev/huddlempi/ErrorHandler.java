package dev.huddlempi;

import dev.huddlempi.runtime.error.JobFailure;

/** Sees each error of a communicator first. If it returns, the call throws the error. */
@FunctionalInterface
public interface ErrorHandler {
  /** Lets the call throw. Communicators start with this. */
  ErrorHandler THROW =
      new ErrorHandler() {
        @Override
        public void handle(Communicator communicator, MpiException error) {}
      };

  /** Ends the job, with the error's {@link ErrorClass#code} as its status. */
  ErrorHandler ABORT =
      new ErrorHandler() {
        @Override
        public void handle(Communicator communicator, MpiException error) {
          JobFailure.abort(error.errorClass().code(), String.valueOf(error.getMessage()));
        }
      };

  void handle(Communicator communicator, MpiException error);
}
