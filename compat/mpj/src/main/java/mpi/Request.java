package mpi;

import dev.huddlempi.Communicator;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.Extensions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A send or receive that has started. It becomes null once a wait or a test has completed it. */
public class Request {
  private dev.huddlempi.@Nullable Request started;

  /**
   * The status of an operation that completed within the call that started it, or null. It saves
   * making the API's request, which most programs never need.
   */
  private dev.huddlempi.@Nullable Status doneStatus;

  private @Nullable Communicator comm;

  /** Set for a receive of primitives. */
  private @Nullable Datatype type;

  private @Nullable ObjectReceive objects;
  private int count;
  private int sendTag;

  Request() {}

  static Request ofSend(dev.huddlempi.@Nullable Request started, int tag) {
    Request request = new Request();
    request.started = started;
    request.sendTag = tag;
    return request;
  }

  static Request ofPrimitives(dev.huddlempi.@Nullable Request started, Datatype type, int count) {
    Request request = new Request();
    request.started = started;
    request.type = type;
    request.count = count;
    return request;
  }

  static Request ofObjects(ObjectReceive receive) {
    Request request = new Request();
    request.started = receive.pending;
    request.objects = receive;
    return request;
  }

  final Request completedWith(Communicator on, dev.huddlempi.Status status) {
    comm = on;
    doneStatus = status;
    return this;
  }

  /** Takes over another request's operation. */
  final void adopt(Request other) {
    started = other.active();
    doneStatus = null;
    type = other.type;
    objects = other.objects;
    count = other.count;
    sendTag = other.sendTag;
  }

  /** The API's request, while this one is active. */
  final dev.huddlempi.@Nullable Request active() {
    if (doneStatus != null) {
      started = Extensions.completed(Objects.requireNonNull(comm), doneStatus);
      doneStatus = null;
    }
    dev.huddlempi.Request request = started;
    return request != null && request.isActive() ? request : null;
  }

  final boolean isReceiving() {
    return active() != null && (type != null || objects != null);
  }

  /** Translates the status with which the API has completed this request. */
  final Status finish(dev.huddlempi.Status status) {
    started = null;
    if (type != null) {
      return Status.ofPrimitives(status, type, count);
    }
    ObjectReceive receive = objects;
    objects = null;
    return receive == null ? Status.ofSend(status, sendTag) : receive.finish();
  }

  public Status Wait() throws MPIException {
    dev.huddlempi.Status known = doneStatus;
    if (known != null) {
      doneStatus = null;
      return finish(known);
    }
    dev.huddlempi.Request request = active();
    try {
      return request == null ? MPI.EMPTY_STATUS : finish(request.await());
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  /** Null if the operation is still under way. */
  public @Nullable Status Test() throws MPIException {
    return isReady() ? Wait() : null;
  }

  private boolean isReady() {
    dev.huddlempi.Request request = active();
    return request == null || Extensions.isReady(request);
  }

  public boolean Is_null() throws MPIException {
    return active() == null;
  }

  /** Asks to cancel the operation. The status of the next wait tells whether that succeeded. */
  public void Cancel() throws MPIException {
    dev.huddlempi.Request request = active();
    if (request != null) {
      request.cancel();
    }
  }

  /** In MPJ Express's API. Unless it is empty, the JVM queues every instance for finalization. */
  @Override
  @SuppressWarnings({"deprecation", "removal", "Finalize"})
  public void finalize() throws MPIException {}

  /** A null entry gives a null status. If some requests fail, all still complete. */
  public static Status[] Waitall(Request[] r) throws MPIException {
    Status[] statuses = new Status[MpjErrors.nonNull(r, "the requests").length];
    MPIException first = null;
    for (int i = 0; i < r.length; i++) {
      try {
        if (r[i] != null) {
          statuses[i] = r[i].Wait();
        }
      } catch (MPIException failure) {
        first = first == null ? failure : first;
      }
    }
    if (first != null) {
      throw first;
    }
    return statuses;
  }

  /** Completes all requests if all are ready. Otherwise it completes none, and returns null. */
  public static Status @Nullable [] Testall(Request[] r) throws MPIException {
    for (Request request : MpjErrors.nonNull(r, "the requests")) {
      if (request != null && !request.isReady()) {
        return null;
      }
    }
    return Waitall(r);
  }

  /** If no request is active, an empty status whose index is {@link MPI#UNDEFINED}. */
  public static Status Waitany(Request[] r) throws MPIException {
    Status[] finished =
        ActiveRequests.complete(r, active -> listOf(dev.huddlempi.Request.awaitAny(active)));
    return finished.length == 0 ? new Status() : finished[0];
  }

  public static @Nullable Status Testany(Request[] r) throws MPIException {
    Status[] finished =
        ActiveRequests.complete(r, active -> listOf(dev.huddlempi.Request.testAny(active)));
    return finished.length == 0 ? null : finished[0];
  }

  private static <T> List<T> listOf(Optional<T> item) {
    return item.isPresent() ? List.of(item.get()) : List.of();
  }

  /** Empty if no request is active. */
  public static Status[] Waitsome(Request[] r) throws MPIException {
    return ActiveRequests.complete(r, dev.huddlempi.Request::awaitSome);
  }

  public static Status[] Testsome(Request[] r) throws MPIException {
    return ActiveRequests.complete(r, dev.huddlempi.Request::testSome);
  }
}
