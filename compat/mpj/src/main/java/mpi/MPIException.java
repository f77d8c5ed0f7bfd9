package mpi;

import mpjdev.MPJDevException;

/** A call has failed. The message names the rank, the call, its source line and the cause. */
public class MPIException extends MPJDevException {
  private static final long serialVersionUID = 1;

  public MPIException() {}

  public MPIException(String message) {
    super(message);
  }

  public MPIException(Throwable cause) {
    super(cause);
  }
}
