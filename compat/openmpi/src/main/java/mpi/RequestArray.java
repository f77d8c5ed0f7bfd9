package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.Request.Completion;
import dev.huddlempi.dialect.Extensions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The active requests of a program's array, each with its index there. */
final class RequestArray {
  private final Request[] requests;
  private final int[] indexes;
  private final dev.huddlempi.Request[] active;

  RequestArray(Request[] requests) throws MPIException {
    Lifecycle.check();
    this.requests = requests;
    indexes = new int[requests.length];
    int count = 0;
    for (int i = 0; i < requests.length; i++) {
      if (requests[i] != null && requests[i].isActive()) {
        indexes[count++] = i;
      }
    }
    active = new dev.huddlempi.Request[count];
    for (int i = 0; i < count; i++) {
      active[i] = requests[indexes[i]].requireApi();
    }
  }

  boolean hasActive() {
    return active.length > 0;
  }

  /**
   * Whether all requests can be completed without waiting. One that has failed counts as ready, and
   * throws when it is completed.
   */
  boolean allReady() {
    for (dev.huddlempi.Request request : active) {
      if (!Extensions.isReady(request)) {
        return false;
      }
    }
    return true;
  }

  /** Null if none completed. */
  @Nullable Status completeAny(Function<dev.huddlempi.Request[], Optional<Completion>> call)
      throws MPIException {
    try {
      Optional<Completion> completion = call.apply(active);
      return completion.isPresent() ? statusOf(completion.get()) : null;
    } catch (MpiException error) {
      throw releaseFailed().raise(error);
    }
  }

  /** Null if none is active. */
  Status @Nullable [] completeSome(Function<dev.huddlempi.Request[], List<Completion>> call)
      throws MPIException {
    if (!hasActive()) {
      return null;
    }
    try {
      List<Completion> completions = call.apply(active);
      Status[] statuses = new Status[completions.size()];
      for (int i = 0; i < statuses.length; i++) {
        statuses[i] = statusOf(completions.get(i));
      }
      return statuses;
    } catch (MpiException error) {
      throw releaseFailed().raise(error, ErrorClass.IN_STATUS);
    }
  }

  private Status statusOf(Completion completion) {
    int index = indexes[completion.index()];
    requests[index].releaseIfDone();
    return new Status(completion.status(), index);
  }

  /**
   * Releases the requests that a failed call has completed, and returns the error handler of the
   * last of them, which is the one that failed.
   */
  private Errhandler releaseFailed() {
    Comm owner = MPI.COMM_WORLD;
    for (int i = 0; i < active.length; i++) {
      if (!active[i].isActive()) {
        requests[indexes[i]].releaseIfDone();
        owner = requests[indexes[i]].comm;
      }
    }
    return owner.errhandler();
  }
}
