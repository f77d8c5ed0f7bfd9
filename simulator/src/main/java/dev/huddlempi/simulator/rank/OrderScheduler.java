package dev.huddlempi.simulator.rank;

import static dev.huddlempi.simulator.protocol.RankControl.FILE;
import static dev.huddlempi.simulator.protocol.RankControl.tell;

import dev.huddlempi.simulator.protocol.ChoiceKind;
import dev.huddlempi.simulator.protocol.Event;
import dev.huddlempi.simulator.protocol.RankScheduler;
import dev.huddlempi.simulator.protocol.ScheduledLink;
import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.Link;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The transport's scheduler in one rank. It passes each hook on to the current {@link RankRun}. */
public final class OrderScheduler extends RankScheduler {
  private @Nullable RankRun run;

  /** The one thread that may communicate in the current run. */
  private @Nullable Thread owner;

  @Override
  protected Link wrap(Link link, int peer) {
    return new ScheduledLink(
        link,
        link.host(),
        link.reader(),
        (frame, sent) -> {
          if (sent) {
            FILE.addMail(peer);
          }
          if (run != null) {
            run.endFreePolls();
          }
        });
  }

  @Override
  public boolean buffers() {
    // A run that the coordinator gives up on must stay as it was, so the mode is kept.
    withRun(current -> 0);
    return run != null && run.buffers;
  }

  /** The run in progress, or null if it is not scheduled. This needs the endpoint's lock. */
  private @Nullable RankRun current() {
    if (!isActive()) {
      if (run != null) {
        run.held.postAll();
      }
      return null;
    }
    Thread thread = Thread.currentThread();
    if (run == null || run.number != FILE.run()) {
      run = new RankRun(driver());
      owner = thread;
    }
    checkThread(owner);
    return run;
  }

  /** Applies an action to the current run, under the endpoint's lock. */
  private int withRun(ToIntFunction<RankRun> action) {
    driver().enter();
    try {
      RankRun current = current();
      return current == null ? UNDECIDED : action.applyAsInt(current);
    } finally {
      driver().leave();
    }
  }

  @Override
  public void await(WaitCondition condition) {
    RankRun current = current();
    if (current != null) {
      current.await(condition);
      // If the coordinator has given up meanwhile, this posts the receives that were held.
      current();
    }
  }

  @Override
  public void sending(MatchingContext channel, int to, Frame envelope) {
    if (channel.isScheduled() && current() != null) {
      tell(
          Event.Type.SENT,
          Pattern.jobRank(channel, to),
          channel.context(),
          envelope.tag,
          envelope.id);
    }
  }

  @Override
  public boolean holds(Receive receive, MatchingContext channel, int from, int tag) {
    RankRun current = current();
    return current != null && current.holds(receive, channel, from, tag);
  }

  @Override
  public boolean withdraws(Receive receive) {
    return run != null && run.held.withdraw(receive);
  }

  @Override
  public void matched(Receive receive, int source, int id) {
    if (run != null) {
      run.matched(receive, source, id);
    }
  }

  @Override
  public void observed(Receive receive) {
    withRun(
        current -> {
          current.observed(receive);
          return 0;
        });
  }

  @Override
  public int probe(MatchingContext channel, int from, int tag, boolean wait, boolean claim) {
    return withRun(current -> current.probe(channel, from, tag, wait, claim));
  }

  @Override
  public int choose(List<@Nullable WaitCondition> requests, Pick pick) {
    return withRun(current -> current.choose(requests, pick));
  }

  @Override
  public void yieldTurn() {
    withRun(current -> current.decide(ChoiceKind.REPEATED_TEST, () -> List.of(NONE)));
  }

  @Override
  public void locking(MatchingContext window, int target, boolean exclusive) {
    awaitTurn(ChoiceKind.LOCK, window, target, exclusive ? 0 : 1, 0, 1);
  }

  @Override
  public void accessing(MatchingContext window, int target, long low, long high, int family) {
    awaitTurn(ChoiceKind.ATOMIC, window, target, family, low, high);
  }

  private void awaitTurn(
      ChoiceKind kind, MatchingContext window, int target, int family, long low, long high) {
    int jobRank = Pattern.jobRank(window, target);
    withRun(
        current -> current.decide(kind, List::of, window.context(), jobRank, family, low, high));
  }

  @Override
  public void unlocked(MatchingContext window, int target, boolean exclusive) {
    tell(Event.Type.UNLOCKED, window.context(), Pattern.jobRank(window, target), exclusive ? 1 : 0);
  }

  @Override
  public void enteringCollective(MatchingContext channel) {
    tell(Event.Type.ENTERED, channel.context(), Pattern.jobRank(channel, 0), channel.size());
  }

  @Override
  public void synchronised(MatchingContext channel) {
    tell(Event.Type.SYNCHRONISED, channel.context(), Pattern.jobRank(channel, 0));
  }
}
