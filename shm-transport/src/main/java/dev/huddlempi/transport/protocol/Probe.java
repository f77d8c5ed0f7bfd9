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
  private final int source;
  private final int tag;
  private final boolean claim;
  private @Nullable UnexpectedMessage found;
  private MatchQueue.@Nullable Entry<Probe> posting;
  private @Nullable Waiter waiter;

  public Probe(ProtocolState state, MatchingContext channel, int source, int tag, boolean claim) {
    this.state = state;
    this.channel = channel;
    this.source = source;
    this.tag = tag;
    this.claim = claim;
  }

  @Override
  public boolean isMet() {
    int sender =
        RandomWildcards.ON && found == null
            ? RandomWildcards.draw(state.unexpected, channel, source, tag)
            : source;
    MatchQueue.Entry<UnexpectedMessage> entry =
        found == null ? state.unexpected.find(channel.context(), sender, tag) : null;
    if (entry != null) {
      found = entry.item;
      if (claim) {
        state.unexpected.remove(entry);
      }
      if (posting != null && posting.isQueued()) {
        state.probes.remove(posting);
      }
    }
    return found != null;
  }

  @Override
  public boolean registerWaiter(Waiter waiter) {
    this.waiter = waiter;
    if (posting == null) {
      posting = new MatchQueue.Entry<>(this);
      posting.set(channel.context(), source, tag);
      state.probes.add(posting);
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
    needs.add(new WaitDependency(AwaitedAction.SEND, channel, source, tag, ""));
  }
}
