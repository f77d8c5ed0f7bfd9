package dev.huddlempi.transport.protocol;

import dev.huddlempi.transport.segment.AwaitedAction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MPI's probe: a condition that is met once an unexpected message matches. It keeps that message,
 * and with {@code claim} takes it out of the queue.
 */
public final class Probe implements WaitCondition {
  private final ProtocolState state;
  private final MatchingContext channel;
  private final MatchQueue.Entry<Probe> pattern = new MatchQueue.Entry<>(this);
  private final boolean claim;
  private @Nullable UnexpectedMessage found;
  private @Nullable Waiter waiter;

  public Probe(ProtocolState state, MatchingContext channel, int source, int tag, boolean claim) {
    this.state = state;
    this.channel = channel;
    pattern.set(channel.context(), source, tag);
    this.claim = claim;
  }

  @Override
  public boolean isMet() {
    if (found != null) {
      return true;
    }
    int sender =
        RandomWildcards.ON
            ? RandomWildcards.draw(state.unexpected, channel, pattern.source, pattern.tag)
            : pattern.source;
    MatchQueue.Entry<UnexpectedMessage> entry =
        state.unexpected.find(pattern.context, sender, pattern.tag);
    if (entry == null) {
      return false;
    }
    found = entry.item;
    if (claim) {
      state.unexpected.remove(entry);
    }
    if (pattern.isQueued()) {
      state.probes.remove(pattern);
    }
    return true;
  }

  @Override
  public boolean registerWaiter(Waiter waiter) {
    this.waiter = waiter;
    if (!pattern.isQueued()) {
      state.probes.add(pattern);
    }
    return true;
  }

  /** Shows a new unexpected message to the probes of blocked threads, until one claims it. */
  static void offer(MatchQueue<Probe> probes, MatchQueue.Entry<UnexpectedMessage> message) {
    while (message.isQueued()) {
      Probe probe = probes.take(message.context, message.source, message.tag);
      if (probe == null) {
        return;
      }
      if (probe.isMet() && probe.waiter != null) {
        probe.waiter.wake();
      }
    }
  }

  public @Nullable UnexpectedMessage found() {
    return found;
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    needs.add(new WaitDependency(AwaitedAction.SEND, channel, pattern.source, pattern.tag, ""));
  }
}
