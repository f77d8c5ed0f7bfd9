package dev.huddlempi.transport;

import dev.huddlempi.transport.segment.Whereabouts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for an unexpected message, and keeps the first that it finds. */
final class Probe implements Goal {
  private final Engine engine;
  private final Channel channel;
  private final int source;
  private final int tag;
  private final boolean claim;
  private @Nullable Arrival found;
  private MatchQueue.@Nullable Entry<Probe> posting;
  private @Nullable Sleeper sleeper;

  Probe(Engine engine, Channel channel, int source, int tag, boolean claim) {
    this.engine = engine;
    this.channel = channel;
    this.source = source;
    this.tag = tag;
    this.claim = claim;
  }

  @Override
  public boolean isMet() {
    int sender =
        WildcardLottery.ON && found == null
            ? WildcardLottery.draw(engine.unexpected, channel, source, tag)
            : source;
    MatchQueue.Entry<Arrival> entry =
        found == null ? engine.unexpected.find(channel.context(), sender, tag) : null;
    if (entry != null) {
      found = entry.item;
      if (claim) {
        engine.unexpected.remove(entry);
      }
      if (posting != null && posting.isQueued()) {
        engine.probes.remove(posting);
      }
    }
    return found != null;
  }

  @Override
  public boolean wakes(Sleeper blocked) {
    sleeper = blocked;
    if (posting == null) {
      posting = new MatchQueue.Entry<>(this);
      posting.set(channel.context(), source, tag);
      engine.probes.add(posting);
    }
    return true;
  }

  /** Shows a new unexpected message to the probes of blocked threads, until one claims it. */
  static void offer(MatchQueue<Probe> probes, MatchQueue.Entry<Arrival> message) {
    while (message.isQueued()) {
      Probe probe = probes.take(message.context, message.source, message.tag);
      if (probe == null) {
        return;
      }
      if (probe.isMet() && probe.sleeper != null) {
        probe.sleeper.wake();
      }
    }
  }

  @Nullable Arrival found() {
    return found;
  }

  @Override
  public void explain(List<Need> needs) {
    needs.add(new Need(Whereabouts.Verb.SEND, channel, source, tag, ""));
  }
}
