package mpi;

import dev.huddlempi.MpiException;
import dev.huddlempi.Plan;

/** A persistent request, which can be started again and again until it is freed. */
public final class Prequest extends Request {
  Prequest(Comm comm, Plan plan) {
    super(comm, plan);
  }

  public void start() throws MPIException {
    try {
      ((Plan) live()).start();
    } catch (MpiException error) {
      throw comm.raise(error);
    }
  }

  public static void startAll(Prequest[] requests) throws MPIException {
    for (Prequest request : requests) {
      request.start();
    }
  }
}
