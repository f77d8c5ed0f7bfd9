package mpjdev;

/** The public fields of {@code mpi.Status}. */
public class Status {
  public int source;
  public int tag;

  /** The request's place in its array, after a call for any or some of several; else -1. */
  public int index = -1;

  /** Items of the receive's datatype. */
  public int count;

  /** Array elements. */
  public int numEls;

  protected Status() {}
}
