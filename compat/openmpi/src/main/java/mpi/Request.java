package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.Extensions;
import org.jspecify.annotations.Nullable;

/** An operation that has started. Unless it is persistent, it becomes null on completion. */
public class Request implements Freeable {
  /** The communicator whose error handler gets this request's errors. */
  final Comm comm;

  private dev.huddlempi.@Nullable Request api;

  /**
   * The status of an operation that completed within the call that started it, or null. It saves
   * making the API's request, which most programs never need.
   */
  private dev.huddlempi.@Nullable Status doneStatus;

  Request(Comm comm, dev.huddlempi.Status doneStatus) {
    this.comm = comm;
    this.doneStatus = doneStatus;
  }

  Request(Comm comm, dev.huddlempi.@Nullable Request api) {
    this.comm = comm;
    this.api = api;
  }

  /** Frees the handle. An operation that is under way still completes. */
  @Override
  public void free() throws MPIException {
    dev.huddlempi.Request started = apiOrNull();
    if (started != null) {
      Lifecycle.check();
      started.close();
      api = null;
    }
  }

  public final void cancel() throws MPIException {
    comm.run(() -> requireApi().cancel());
  }

  public final boolean isNull() {
    return api == null && doneStatus == null;
  }

  public final Status waitStatus() throws MPIException {
    Lifecycle.check();
    try {
      return new Status(await());
    } catch (MpiException error) {
      throw comm.raise(error);
    }
  }

  public final void waitFor() throws MPIException {
    Lifecycle.check();
    try {
      await();
    } catch (MpiException error) {
      throw comm.raise(error);
    }
  }

  public final @Nullable Status testStatus() throws MPIException {
    Lifecycle.check();
    try {
      return api == null ? new Status(await()) : Status.orNull(api.test());
    } catch (MpiException error) {
      throw comm.raise(error);
    } finally {
      releaseIfDone();
    }
  }

  /** Like {@link #testStatus}, but does not complete the request. */
  public final @Nullable Status getStatus() throws MPIException {
    dev.huddlempi.Request started = apiOrNull();
    return started == null ? testStatus() : Status.orNull(comm.call(started::peek));
  }

  public final boolean test() throws MPIException {
    return testStatus() != null;
  }

  public static Status waitAnyStatus(Request[] requests) throws MPIException {
    int first = 0;
    while (first < requests.length && (requests[first] == null || requests[first].isNull())) {
      first++;
    }
    if (first < requests.length && requests[first].doneStatus != null) {
      Lifecycle.check();
      return new Status(requests[first].await(), first);
    }
    Status status = new RequestArray(requests).completeAny(dev.huddlempi.Request::awaitAny);
    return status == null ? Status.empty(MPI.UNDEFINED) : status;
  }

  public static int waitAny(Request[] requests) throws MPIException {
    return waitAnyStatus(requests).getIndex();
  }

  public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
    RequestArray array = new RequestArray(requests);
    return array.hasActive()
        ? array.completeAny(dev.huddlempi.Request::testAny)
        : Status.empty(MPI.UNDEFINED);
  }

  public static int testAny(Request[] requests) throws MPIException {
    Status status = testAnyStatus(requests);
    return status == null ? MPI.UNDEFINED : status.getIndex();
  }

  public static Status[] waitAllStatus(Request[] requests) throws MPIException {
    Status[] statuses = new Status[requests.length];
    awaitEach(requests, statuses);
    return statuses;
  }

  public static void waitAll(Request[] requests) throws MPIException {
    awaitEach(requests, null);
  }

  public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
    return new RequestArray(requests).allReady() ? waitAllStatus(requests) : null;
  }

  public static boolean testAll(Request[] requests) throws MPIException {
    return testAllStatus(requests) != null;
  }

  public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
    return new RequestArray(requests).completeSome(dev.huddlempi.Request::awaitSome);
  }

  public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
    return indexesOf(waitSomeStatus(requests));
  }

  public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
    return new RequestArray(requests).completeSome(dev.huddlempi.Request::testSome);
  }

  public static int @Nullable [] testSome(Request[] requests) throws MPIException {
    return indexesOf(testSomeStatus(requests));
  }

  private static int @Nullable [] indexesOf(Status @Nullable [] statuses) {
    if (statuses == null) {
      return null;
    }
    int[] indexes = new int[statuses.length];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = statuses[i].index;
    }
    return indexes;
  }

  /**
   * Waits for the requests one by one, which is safe because every wait makes progress on all of
   * them. If some fail, the others still complete.
   */
  private static void awaitEach(Request[] requests, Status @Nullable [] statuses)
      throws MPIException {
    Lifecycle.check();
    MPIException first = null;
    for (int i = 0; i < requests.length; i++) {
      Request request = requests[i] == null ? MPI.REQUEST_NULL : requests[i];
      try {
        dev.huddlempi.Status status = request.doneStatus;
        if (status == null) {
          status = request.await();
        }
        request.doneStatus = null;
        if (statuses != null) {
          statuses[i] = new Status(status);
        }
      } catch (MpiException error) {
        MPIException raised = request.comm.errhandler().raise(error, ErrorClass.IN_STATUS);
        first = first == null ? raised : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private dev.huddlempi.Status await() {
    dev.huddlempi.Request started = api;
    if (started == null) {
      dev.huddlempi.Status status = doneStatus;
      doneStatus = null;
      return status != null ? status : Extensions.EMPTY_STATUS;
    }
    try {
      return started.await();
    } finally {
      releaseIfDone();
    }
  }

  final void releaseIfDone() {
    if (api != null && !api.isActive() && !(this instanceof Prequest)) {
      api = null;
    }
  }

  final boolean isActive() {
    return doneStatus != null || (api != null && api.isActive());
  }

  final dev.huddlempi.Request requireApi() {
    dev.huddlempi.Request started = apiOrNull();
    if (started == null) {
      throw Errors.nullHandle(ErrorClass.REQUEST, "a request");
    }
    return started;
  }

  private dev.huddlempi.@Nullable Request apiOrNull() {
    if (doneStatus != null) {
      // Use COMM_WORLD: the request's own communicator may have been freed, and a completed
      // request works with any.
      api = Extensions.completed(MPI.COMM_WORLD.api(), doneStatus);
      doneStatus = null;
    }
    return api;
  }
}
