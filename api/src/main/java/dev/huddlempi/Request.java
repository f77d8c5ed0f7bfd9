package dev.huddlempi;

import dev.huddlempi.collectives.schedule.MismatchException;
import dev.huddlempi.collectives.schedule.Schedule;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.PendingBuffers;
import dev.huddlempi.runtime.check.Phase;
import dev.huddlempi.runtime.communicator.CompositeOperation;
import dev.huddlempi.runtime.communicator.Polls;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.protocol.WaitCondition;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operation that has started. It is active until a wait or a test reports its completion; after
 * that, waiting returns an empty status at once. Its buffers are not the program's until then.
 */
public class Request implements AutoCloseable {
  /** The request at an index of an array has completed. */
  public record Completion(int index, Status status) {}

  final Communicator communicator;
  private @Nullable Operation operation;

  /** What a receive fills, to tell whether the message fitted. */
  private @Nullable Buf room;

  /** The status of an operation that has none of its own. */
  private Status fallback;

  private @Nullable RuntimeException postponed;

  Request(Communicator communicator, @Nullable Operation operation, @Nullable Buf room) {
    this(communicator, operation, room, Status.EMPTY);
  }

  Request(
      Communicator communicator,
      @Nullable Operation operation,
      @Nullable Buf room,
      Status fallback) {
    this.fallback = fallback;
    this.communicator = communicator;
    this.operation = operation;
    this.room = room;
  }

  static Request completed(Communicator communicator, Status status) {
    return new Request(communicator, Send.SENT, null, status);
  }

  /** Has {@code --check} see that the program completes this request. */
  final Request trackedForCheck() {
    return trackedForCheck(Regions.EMPTY, false);
  }

  /** The same, and that it leaves a buffer alone until then. */
  final Request trackedForCheck(Region buffer, boolean written) {
    if (Checking.ON && operation != null) {
      operation = CompositeOperation.distinct(endpoint(), operation);
      PendingBuffers.add(operation, buffer, written);
    }
    return this;
  }

  /** Takes over another request's operation. */
  final void adopt(Request started) {
    operation = started.operation;
    room = started.room;
    fallback = started.fallback;
  }

  public final boolean isActive() {
    return operation != null;
  }

  /** Waits for completion. */
  public final Status await() {
    Operation active = operation;
    if (active != null && !active.isMet()) {
      endpoint().await(active);
    }
    return complete();
  }

  /** Completes the request if that takes no waiting. */
  public final Optional<Status> test() {
    return isReady() ? Optional.of(complete()) : Optional.empty();
  }

  /** MPI_Request_get_status: like {@link #test}, but the request stays active. */
  public final Optional<Status> peek() {
    if (!isReady()) {
      return Optional.empty();
    }
    return Optional.of(operation == null ? Status.EMPTY : statusOf(operation));
  }

  final boolean isReady() {
    Operation active = operation;
    return active == null
        || (!Tracing.ON && !Scheduling.ON && active.isMet())
        || polls().test(active);
  }

  final Polls polls() {
    return communicator.state.process.polls;
  }

  /** Asks to withdraw a send or receive. Complete the request to learn whether that was in time. */
  public final void cancel() {
    if (operation instanceof Schedule.Execution) {
      throw communicator.state.error(ErrorKind.REQUEST, "cannot cancel a collective.");
    }
    if (operation != null) {
      if (Scheduling.ON) {
        Scheduling.scheduler().yieldTurn();
      }
      endpoint().cancel(operation);
    }
    if (Checking.ON) {
      PendingBuffers.release(operation, endpoint());
    }
  }

  /** MPI's Request_free: gives up the handle. An operation under way still completes. */
  @Override
  public void close() {
    if (Checking.ON) {
      PendingBuffers.release(operation, endpoint());
    }
    operation = null;
  }

  final Status complete() {
    Operation finished = operation;
    if (finished == null) {
      return Status.EMPTY;
    }
    operation = null;
    RuntimeException failure = postponed;
    if (failure != null) {
      postponed = null;
      throw failure;
    }
    if (Tracing.ON) {
      traceCompletion(finished);
    }
    Status status = statusOf(finished);
    onCompletion(status);
    return status;
  }

  private static void traceCompletion(Operation finished) {
    if (finished instanceof Send send) {
      send.traceCompletion();
    } else if (finished instanceof Schedule.Execution execution) {
      execution.traceCompletion();
    }
  }

  void onCompletion(Status status) {}

  /** Makes a request that has just failed active again, to fail when it is next completed. */
  final void postpone(RuntimeException failure) {
    operation = Send.SENT;
    postponed = failure;
  }

  private Status statusOf(Operation finished) {
    if (Checking.ON) {
      // The message of a cancelled or freed receive is delivered by progress, which may lag.
      endpoint().test(WaitCondition.NEVER);
      PendingBuffers.complete(finished);
      Phase.end();
    }
    communicator.state.throwIfCopyFailed();
    if (finished.wasCancelled()) {
      return Status.CANCELLED;
    }
    if (finished instanceof Receive receive) {
      return checked(receive.outcome(Status.OF_MESSAGE));
    }
    Status status =
        finished instanceof CompositeOperation composite
            ? composite.outcome(Status.OF_MESSAGE)
            : null;
    if (status != null) {
      return checked(status);
    }
    if (finished instanceof Schedule.Execution execution) {
      try {
        execution.rethrow();
      } catch (MismatchException mismatch) {
        throw communicator.state.error(mismatch);
      }
    }
    return fallback;
  }

  private Status checked(Status status) {
    return room == null ? status : communicator.messages.checkFit(status, room);
  }

  final Endpoint endpoint() {
    return communicator.state.process.endpoint;
  }

  final @Nullable Operation operation() {
    return operation;
  }

  /** Waits for all, and returns their statuses in order. If some fail, all still complete. */
  public static List<Status> awaitAll(Request... requests) {
    return RequestSet.completeAll(requests);
  }

  public static List<Status> awaitAll(Collection<? extends Request> requests) {
    return awaitAll(requests.toArray(new Request[0]));
  }

  /** Completes all if that takes no waiting, and else none. */
  public static Optional<List<Status>> testAll(Request... requests) {
    return new RequestSet(requests, true).test()
        ? Optional.of(awaitAll(requests))
        : Optional.empty();
  }

  /** Waits for one; empty if none is active. */
  public static Optional<Completion> awaitAny(Request... requests) {
    return new RequestSet(requests, false).await().completeOne();
  }

  /** Completes one if that takes no waiting. */
  public static Optional<Completion> testAny(Request... requests) {
    RequestSet set = new RequestSet(requests, false);
    return set.test() ? set.completeOne() : Optional.empty();
  }

  /** Waits for at least one, and completes all that can be; empty if none is active. */
  public static List<Completion> awaitSome(Request... requests) {
    return new RequestSet(requests, false).await().completeSome();
  }

  /** Completes those that take no waiting. */
  public static List<Completion> testSome(Request... requests) {
    RequestSet set = new RequestSet(requests, false);
    return set.test() ? set.completeSome() : List.of();
  }
}
