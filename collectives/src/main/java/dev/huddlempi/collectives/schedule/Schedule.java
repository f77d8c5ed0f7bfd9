package dev.huddlempi.collectives.schedule;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The recorded steps of a nonblocking or persistent collective. It can be started any number of
 * times, but only after the previous execution has completed.
 */
public final class Schedule extends Steps {
  private final Channel channel;
  private final long signature;
  private final PendingTransfers transfers;
  private final List<Step> steps = new ArrayList<>();
  private @Nullable Guard guard;

  /** What {@code --check} does around each execution. Its methods run under the endpoint's lock. */
  public interface Guard {
    /** Returns an operation that has to complete first, or null once the steps may begin. */
    @Nullable Operation beforeSteps();

    void afterSteps();

    /** For a deadlock report: adds what the steps wait for before they may begin. */
    void explain(List<WaitDependency> dependencies);
  }

  private enum Action {
    GUARD,
    SEND,
    RECEIVE,
    RUN,
    AWAIT_RECEIVES,
    AWAIT_ALL
  }

  /**
   * Steps are values and not lambdas, because C1 code creates those through a call into the JVM.
   */
  private record Step(Action action, Region data, int peer, @Nullable Runnable work) {
    Step(Action action) {
      this(action, Regions.EMPTY, NOT_A_PEER, null);
    }
  }

  public Schedule(Channel channel, int self, int sequence, long signature) {
    super(channel.size(), self);
    this.channel = channel;
    this.signature = signature;
    transfers = new PendingTransfers(channel, sequence, signature);
  }

  /** Puts a guard around the steps, all of which must have been recorded. */
  public void guard(Guard around) {
    guard = around;
    steps.add(0, new Step(Action.GUARD));
    run(around::afterSteps);
  }

  /** Executes the steps up to the first that must wait. Progress executes the rest. */
  public Execution start() {
    Signature.trace(channel, signature);
    Execution execution = new Execution();
    if (Tracing.ON) {
      execution.tracedAs = Tracing.tracer().collectiveStarted();
      // The tracer hears of all sends now, since a step may run on the progress thread.
      for (Step step : steps) {
        if (step.action == Action.SEND) {
          Tracing.tracer().sentInCollective(channel, step.peer, step.data.bytes());
        }
      }
    }
    Endpoint endpoint = channel.endpoint();
    endpoint.enter();
    try {
      execution.run();
    } finally {
      endpoint.leave();
    }
    return execution;
  }

  /** Performs a step and returns null, or returns the operation that it must wait for first. */
  private @Nullable Operation attempt(Step step) {
    if (step.action == Action.SEND) {
      transfers.send(step.data, step.peer);
    } else if (step.action == Action.RECEIVE) {
      transfers.receive(step.data, step.peer);
    } else if (step.action == Action.RUN) {
      requireNonNull(step.work).run();
    } else if (step.action == Action.GUARD) {
      return requireNonNull(guard).beforeSteps();
    } else {
      return transfers.nextIncomplete(step.action == Action.AWAIT_ALL);
    }
    return null;
  }

  /** One execution of the schedule, which resumes whenever the awaited transfer completes. */
  public final class Execution extends Operation implements Runnable {
    private int next;
    private int tracedAs;
    private @Nullable Throwable failure;

    private Execution() {}

    @Override
    public void run() {
      try {
        for (; next < steps.size(); next++) {
          Operation awaited = attempt(steps.get(next));
          if (awaited != null) {
            awaited.whenDone(this);
            return;
          }
        }
      } catch (RuntimeException | Error problem) {
        // This may be the progress thread, so keep the failure for the thread that awaits the
        // request.
        failure = problem;
        transfers.cancel();
      }
      complete(channel.endpoint().protocol());
    }

    @Override
    public void explain(List<WaitDependency> dependencies) {
      if (guard != null) {
        guard.explain(dependencies);
      }
      transfers.explain(dependencies);
    }

    /** Tells the tracer that the program has learnt of this execution's completion. */
    public void traceCompletion() {
      Tracing.tracer().collectiveCompleted(tracedAs);
    }

    /** Throws the failure of this completed execution, if there was one. */
    public void rethrow() {
      if (failure instanceof Error error) {
        throw error;
      }
      if (failure != null) {
        throw (RuntimeException) failure;
      }
    }
  }

  @Override
  public void send(Region data, int to) {
    steps.add(new Step(Action.SEND, data, to, null));
  }

  @Override
  public void receive(LongFunction<Region> roomForSize, int from) {
    run(() -> transfers.receive(roomForSize, from));
  }

  @Override
  public void receive(Region room, int from) {
    steps.add(new Step(Action.RECEIVE, room, from, null));
  }

  @Override
  public void run(Runnable work) {
    steps.add(new Step(Action.RUN, Regions.EMPTY, NOT_A_PEER, work));
  }

  @Override
  public void awaitReceives() {
    steps.add(new Step(Action.AWAIT_RECEIVES));
  }

  @Override
  public void awaitAll() {
    steps.add(new Step(Action.AWAIT_ALL));
  }
}
