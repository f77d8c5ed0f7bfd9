package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The recorded steps of a collective, which can be played any number of times, one at a time. */
public final class Schedule implements Steps {
  private final Team team;
  private final long signature;
  private final Transfers transfers;
  private final List<Step> steps = new ArrayList<>();

  /** Does its part, or returns the transfer that it has to wait for. */
  private interface Step {
    @Nullable Operation attempt();
  }

  Schedule(Team team, int sequence, Collective collective) {
    this.team = team;
    signature = collective.signature();
    transfers = new Transfers(team.channel(), sequence, collective.signature());
    collective.onMessages(this);
    awaitAll();
  }

  /** Plays the steps as far as they go without waiting; progress plays the rest. */
  public Playing start() {
    Signature.trace(team.channel(), signature);
    Playing playing = new Playing();
    Endpoint endpoint = team.channel().endpoint();
    endpoint.enter();
    try {
      playing.run();
    } finally {
      endpoint.leave();
    }
    return playing;
  }

  /** One run of a schedule. */
  public final class Playing extends Operation implements Runnable {
    private int next;
    private @Nullable Throwable failure;

    private Playing() {}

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
        // This may be the progress thread, so the failure waits for whoever completes the request.
        failure = problem;
        transfers.abandon();
      }
      complete(team.channel().endpoint().protocol());
    }

    @Override
    public void explain(List<WaitDependency> needs) {
      transfers.explain(needs);
    }

    /** Throws what went wrong in the finished run, if anything did. */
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
  public int size() {
    return team.size();
  }

  @Override
  public int self() {
    return team.self();
  }

  @Override
  public void send(Region data, int to) {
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
    steps.add(() -> transfers.unfinished(false));
  }

  @Override
  public void awaitAll() {
    steps.add(() -> transfers.unfinished(true));
  }
}
