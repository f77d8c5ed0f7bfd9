package mpjdev;

/** The public fields of {@code mpi.Status}. */
public class Status {
  public int source;
  public int tag;

  /** After Waitany, Waitsome and their tests, the request's index in its array; else -1. */
  public int index = -1;

  /** The size of the message, in items of the receive's datatype. */
  public int count;

  /** The size of the message, in array elements. */
  public int numEls;

  protected Status() {}
}
