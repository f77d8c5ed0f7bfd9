package mpi;

/** An MPI call has failed under {@link MPI#ERRORS_RETURN}, or came while MPI was not running. */
public final class MPIException extends Exception {
  private static final long serialVersionUID = 1;

  private final int code;

  public MPIException(String message) {
    this(0, message);
  }

  public MPIException(Throwable cause) {
    super(cause);
    code = 0;
  }

  MPIException(int code, String message) {
    super(message);
    this.code = code;
  }

  public int getErrorCode() {
    return code;
  }

  public int getErrorClass() {
    return code;
  }
}
