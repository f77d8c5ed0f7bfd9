package dev.huddlempi.collectives.schedule;

import dev.huddlempi.transport.memory.Region;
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

  /** The tracer hears of all sends at the start, since a step may run on the progress thread. */
  private final List<Runnable> tracedSends = Tracing.ON ? new ArrayList<>() : List.of();

  /** Performs the step and returns null, or returns the transfer that it must wait for first. */
  private interface Step {
    @Nullable Operation attempt();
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
    steps.add(0, around::beforeSteps);
    run(around::afterSteps);
  }

  /** Executes the steps up to the first that must wait. Progress executes the rest. */
  public Execution start() {
    Signature.trace(channel, signature);
    Execution execution = new Execution();
    if (Tracing.ON) {
      execution.tracedAs = Tracing.tracer().collectiveStarted();
      tracedSends.forEach(Runnable::run);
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
          Operation awaited = steps.get(next).attempt();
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
    if (Tracing.ON) {
      tracedSends.add(() -> Tracing.tracer().sentInCollective(channel, to, data.bytes()));
    }
    run(() -> transfers.send(data, to));
  }

  @Override
  public void receive(LongFunction<Region> roomForSize, int from) {
    run(() -> transfers.receive(roomForSize, from));
  }

  @Override
  public void receive(Region room, int from) {
    run(() -> transfers.receive(room, from));
  }

  @Override
  public void run(Runnable work) {
    steps.add(
        () -> {
          work.run();
          return null;
        });
  }

  @Override
  public void awaitReceives() {
    steps.add(() -> transfers.nextIncomplete(false));
  }

  @Override
  public void awaitAll() {
    steps.add(() -> transfers.nextIncomplete(true));
  }
}
