package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.dialect.Extensions;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a message came from, and how large it is. */
public final class Status {
  final int index;
  private dev.huddlempi.Status api;
  private boolean cancelled;

  Status(dev.huddlempi.Status api) {
    this(api, 0);
  }

  Status(dev.huddlempi.Status api, int index) {
    this.api = api;
    this.index = index;
    cancelled = api.isCancelled();
  }

  static Status empty(int index) {
    return new Status(Extensions.EMPTY_STATUS, index);
  }

  static @Nullable Status orNull(Optional<dev.huddlempi.Status> status) {
    return status.isPresent() ? new Status(status.get()) : null;
  }

  /** {@link MPI#UNDEFINED} if the message ends within an item. */
  public int getCount(Datatype datatype) throws MPIException {
    datatype.check();
    return MPI.intOrUndefined(orUndefined(api.count(datatype.api)));
  }

  public int getElements(Datatype datatype) throws MPIException {
    return MPI.intOrUndefined(getElementsX(datatype).getCount());
  }

  public Count getElementsX(Datatype datatype) throws MPIException {
    datatype.check();
    return new Count(orUndefined(api.elements(datatype.api)));
  }

  private static long orUndefined(long count) {
    return count < 0 ? MPI.UNDEFINED : count;
  }

  public void setElements(Datatype datatype, int count) throws MPIException {
    setElementsX(datatype, new Count(count));
  }

  public void setElementsX(Datatype datatype, Count count) throws MPIException {
    datatype.check();
    if (count.getCount() < 0) {
      throw Errors.raise(
          Errors.of(
              ErrorClass.COUNT,
              "was given a count of " + count.getCount() + "; it must be 0 or more."));
    }
    api = Extensions.withElements(api, datatype.api, count.getCount());
  }

  public boolean isCancelled() throws MPIException {
    Lifecycle.check();
    return cancelled;
  }

  public void setCancelled(boolean flag) throws MPIException {
    Lifecycle.check();
    cancelled = flag;
  }

  public int getSource() {
    return api.source();
  }

  public int getTag() {
    return api.tag() == Mpi.ANY_TAG ? MPI.ANY_TAG : api.tag();
  }

  /** Always {@link MPI#SUCCESS}, since a call that fails returns no status. */
  public int getError() {
    return MPI.SUCCESS;
  }

  /** Which request completed, after a call for any or some of an array; otherwise 0. */
  public int getIndex() {
    return index;
  }
}
