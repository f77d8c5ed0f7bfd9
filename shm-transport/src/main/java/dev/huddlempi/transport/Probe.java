package dev.huddlempi.transport;

import dev.huddlempi.transport.segment.Whereabouts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for an unexpected message, and keeps the first that it finds. */
final class Probe implements Goal {
  private final MatchQueue<Arrival> queue;
  private final Channel channel;
  private final int source;
  private final int tag;
  private final boolean claim;
  private @Nullable Arrival found;

  Probe(MatchQueue<Arrival> queue, Channel channel, int source, int tag, boolean claim) {
    this.queue = queue;
    this.channel = channel;
    this.source = source;
    this.tag = tag;
    this.claim = claim;
  }

  @Override
  public boolean isMet() {
    int sender =
        WildcardLottery.ON && found == null
            ? WildcardLottery.draw(queue, channel, source, tag)
            : source;
    MatchQueue.Entry<Arrival> entry =
        found == null ? queue.find(channel.context(), sender, tag) : null;
    if (entry != null) {
      found = entry.item;
      if (claim) {
        queue.remove(entry);
      }
    }
    return found != null;
  }

  @Nullable Arrival found() {
    return found;
  }

  @Override
  public void explain(List<Need> needs) {
    needs.add(new Need(Whereabouts.Verb.SEND, channel, source, tag, ""));
  }
}
