package mpi;

import dev.huddlempi.ErrorClass;
import java.util.function.Supplier;

/** A persistent request: a send or receive that can be started many times. */
public class Prequest extends Request {
  private final Supplier<Request> starter;
  private boolean used;

  Prequest(Supplier<Request> starter) {
    this.starter = starter;
  }

  /** Starts the operation. A send copies its array now, so it may be restarted without a wait. */
  public void Start() throws MPIException {
    if (isReceiving()) {
      throw MpjErrors.of(
          ErrorClass.REQUEST, "was given a receive that is still active. Wait for it first.");
    }
    adopt(starter.get());
    used = true;
  }

  public static void Startall(Prequest[] requests) throws MPIException {
    for (Prequest request : MpjErrors.nonNull(requests, "the requests")) {
      if (request != null) {
        request.Start();
      }
    }
  }

  @Override
  public boolean Is_null() throws MPIException {
    return used && super.Is_null();
  }
}
