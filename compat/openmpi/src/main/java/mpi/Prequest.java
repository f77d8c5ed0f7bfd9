package mpi;

import dev.huddlempi.MpiException;
import dev.huddlempi.Plan;
import dev.huddlempi.dialect.Extensions;

/** A persistent request, which can be started again and again until it is freed. */
public final class Prequest extends Request {
  private final boolean sends;

  Prequest(Comm comm, Plan plan, boolean sends) {
    super(comm, plan);
    this.sends = sends;
  }

  public void start() throws MPIException {
    try {
      Plan plan = (Plan) requireApi();
      if (sends && plan.isActive()) {

        Extensions.abandon(plan);
      }
      plan.start();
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
