package dev.huddlempi.runtime.communicator;

import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import dev.huddlempi.transport.spi.Link;
import java.util.List;

/**
 * The barrier of Finalize and of disconnect. Unlike an ordinary one, it does not wait for ranks
 * that have ended without it.
 */
public final class FinalizeBarrier implements WaitCondition {
  private final Channel channel;
  private final String call;
  private final Operation[] sent;
  private final Operation[] received;
  private int heard;

  public FinalizeBarrier(Channel channel, String call) {
    this.call = call;
    this.channel = channel;
    sent = new Operation[channel.size()];
    received = new Operation[channel.size()];
  }

  public void run() {
    for (int peer = 0; peer < channel.size(); peer++) {
      received[peer] = channel.startReceive(Regions.EMPTY, peer, 0);
      sent[peer] = channel.startSend(Regions.EMPTY, peer, 0, 0, false, false);
    }
    heard = 0;
    channel.endpoint().await(this);
    for (Operation unanswered : received) {
      channel.endpoint().cancel(unanswered);
    }
  }

  @Override
  public boolean isMet() {
    while (heard < sent.length
        && ((sent[heard].isMet() && received[heard].isMet()) || hasLeft(channel.link(heard)))) {
      heard++;
    }
    return heard == sent.length;
  }

  /** A rank is gone only when its last frames have been read, or they would stay unmatched. */
  private static boolean hasLeft(Link link) {
    return link.isGone() && !link.reader().hasInput();
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    for (int peer = heard; peer < received.length; peer++) {
      if (!received[peer].isMet() && !channel.link(peer).isGone()) {
        needs.add(new WaitDependency(AwaitedAction.JOIN, channel, peer, 0, call));
      }
    }
  }
}
