package mpi;

/**
 * The source and destination of a shift. Beyond an edge that is not periodic, they are {@link
 * MPI#PROC_NULL}.
 */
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
