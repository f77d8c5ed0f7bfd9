package mpi;

/** The peers of a shift: {@link MPI#PROC_NULL} beyond an edge that is not periodic. */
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
