package mpi;

/** The peers of a shift. Past an open edge a peer is {@link MPI#PROC_NULL}. */
public final class ShiftParms {
  private final dev.huddlempi.CartComm.Shift shift;

  ShiftParms(dev.huddlempi.CartComm.Shift shift) {
    this.shift = shift;
  }

  public int getRankSource() {
    return shift.source();
  }

  public int getRankDest() {
    return shift.destination();
  }
}
