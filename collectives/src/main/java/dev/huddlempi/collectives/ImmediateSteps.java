package dev.huddlempi.collectives;

import dev.huddlempi.transport.Endpoint;
import dev.huddlempi.transport.Goal;
import dev.huddlempi.transport.Need;
import dev.huddlempi.transport.Operation;
import dev.huddlempi.transport.Sleeper;
import dev.huddlempi.transport.memory.Region;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** Performs each step at once. */
final class ImmediateSteps implements Steps, Goal {
  private final Team team;
  private final Transfers transfers;
  private Goal awaited = Goal.NEVER;

  private ImmediateSteps(Team team, Transfers transfers) {
    this.team = team;
    this.transfers = transfers;
  }

  static void perform(Team team, int sequence, long signature, Consumer<Steps> algorithm) {
    ImmediateSteps steps =
        new ImmediateSteps(team, new Transfers(team.channel(), sequence, signature));
    Endpoint endpoint = team.channel().endpoint();
    endpoint.enter();
    try {
      algorithm.accept(steps);
      steps.awaitAll();
    } catch (RuntimeException | Error failure) {
      steps.transfers.abandon();
      throw failure;
    } finally {
      endpoint.leave();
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
    transfers.send(data, to);
  }

  @Override
  public void receive(LongFunction<Region> roomForSize, int from) {
    transfers.receive(roomForSize, from);
  }

  @Override
  public void run(Runnable work) {
    work.run();
  }

  @Override
  public void awaitReceives() {
    await(false);
  }

  @Override
  public void awaitAll() {
    await(true);
  }

  private void await(boolean sendsToo) {
    for (Operation next = transfers.unfinished(sendsToo);
        next != null;
        next = transfers.unfinished(sendsToo)) {
      awaited = next;
      team.channel().endpoint().await(this);
    }
  }

  @Override
  public boolean isMet() {
    return awaited.isMet();
  }

  @Override
  public boolean wakes(Sleeper sleeper) {
    return awaited.wakes(sleeper);
  }

  @Override
  public void explain(List<Need> needs) {
    transfers.explain(needs);
  }
}
