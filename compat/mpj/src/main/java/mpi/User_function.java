package mpi;

public abstract class User_function {

  /**
   * Combines {@code count} items, and leaves the result in {@code inoutvec}. The operands in {@code
   * invec} come from the lower ranks.
   */
  public abstract void Call(
      Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype)
      throws MPIException;
}
