package dev.huddlempi;

import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Scheduler;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.Tracer;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.protocol.Waiter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Waits for one, or for all, of several requests. Those that are not active are left out. */
final class RequestSet implements WaitCondition {
  private static final int NONE = Integer.MAX_VALUE;

  private final Request[] requests;
  private final boolean needsAll;

  /** The first active request, through which all are waited for. */
  private final @Nullable Request first;

  private int knownDone;

  /** The request that a scheduler has chosen to complete first. */
  private int chosen = Scheduler.UNDECIDED;

  RequestSet(Request[] requests, boolean needsAll) {
    this.requests = requests;
    this.needsAll = needsAll;
    Request found = null;
    for (int i = 0; i < requests.length && found == null; i++) {
      found = requests[i].isActive() ? requests[i] : null;
    }
    first = found;
  }

  static List<Status> completeAll(Request[] requests) {
    new RequestSet(requests, true).await();
    Status[] statuses = new Status[requests.length];
    MpiException first = null;
    for (int i = 0; i < requests.length; i++) {
      try {
        statuses[i] = requests[i].complete();
      } catch (MpiException failure) {
        if (first == null) {
          first = failure;
        } else {
          first.addSuppressed(failure);
        }
      }
    }
    if (first != null) {
      throw first;
    }
    return Arrays.asList(statuses);
  }

  RequestSet await() {
    if (Scheduling.ON && first != null && !needsAll) {
      chosen = choose(0, Scheduler.Pick.WAIT_ANY);
    }
    if (first != null && !isMet()) {
      first.endpoint().await(this);
    }
    return this;
  }

  boolean test() {
    if (Scheduling.ON && first != null) {
      chosen = choose(0, needsAll ? Scheduler.Pick.TEST_ALL : Scheduler.Pick.TEST_ANY);
    }
    return first == null || first.polls().testAsDecided(chosen == Scheduler.NONE ? NEVER : this);
  }

  /** Has the scheduler pick among the active requests from an index on. */
  private int choose(int from, Scheduler.Pick pick) {
    List<@Nullable WaitCondition> candidates = new ArrayList<>();
    for (int i = 0; i < requests.length; i++) {
      candidates.add(i < from ? null : requests[i].operation());
    }
    return Scheduling.scheduler().choose(candidates, pick);
  }

  @Override
  public boolean isMet() {
    if (needsAll) {
      while (knownDone < requests.length
          && (!requests[knownDone].isActive() || isDone(requests[knownDone]))) {
        knownDone++;
      }
      return knownDone == requests.length;
    }
    for (Request request : requests) {
      if (isDone(request)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isDone(Request request) {
    Operation operation = request.operation();
    return operation != null && operation.isMet();
  }

  Optional<Request.Completion> completeOne() {
    int index = nextDone(0);
    return index == NONE
        ? Optional.empty()
        : Optional.of(new Request.Completion(index, requests[index].complete()));
  }

  List<Request.Completion> completeSome() {
    List<Request.Completion> completions = new ArrayList<>();
    // A journal records one choice for each call of nextDone, so a replay needs exactly as many
    // calls.
    int most = requests.length;
    for (int i = nextDone(0); i != NONE; i = completions.size() < most ? nextDone(i + 1) : NONE) {
      try {
        completions.add(new Request.Completion(i, requests[i].complete()));
      } catch (RuntimeException failure) {
        if (completions.isEmpty()) {
          throw failure;
        }
        // The failure waits for the next call, or the statuses of the other requests would be lost.
        requests[i].postpone(failure);
      }
    }
    return completions;
  }

  private int nextDone(int from) {
    int index = from;
    while (index < requests.length && !isDone(requests[index])) {
      index++;
    }
    if (chosen != Scheduler.UNDECIDED) {
      int next = from == 0 ? chosen : choose(from, Scheduler.Pick.ONE_MORE);
      index = next < 0 ? requests.length : next;
    }
    int found = index < requests.length ? index : NONE;
    return Tracing.ON ? traced(found) : found;
  }

  private int traced(int found) {
    Tracer tracer = Tracing.tracer();
    int recorded = tracer.recordedChoice();
    if (recorded != Tracer.NOT_RECORDED && recorded != NONE) {
      Operation operation = recorded < requests.length ? requests[recorded].operation() : null;
      if (operation == null) {
        tracer.diverge("completed request " + recorded + " of the array, which is not active now");
      } else {
        requests[recorded].endpoint().await(operation);
      }
    }
    int index = recorded == Tracer.NOT_RECORDED ? found : recorded;
    tracer.chose(index);
    return index;
  }

  @Override
  public boolean registerWaiter(Waiter waiter) {
    int end = needsAll ? knownDone + 1 : requests.length;
    for (int i = knownDone; i < end; i++) {
      Operation operation = requests[i].operation();
      if (operation != null && !operation.registerWaiter(waiter)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    for (Request request : requests) {
      Operation operation = request.operation();
      if (operation != null) {
        operation.explain(needs);
      }
    }
  }
}
