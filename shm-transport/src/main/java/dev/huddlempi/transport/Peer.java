package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Link;

/** A rank that this one can reach, possibly itself. As a goal, it is met when a frame has come. */
final class Peer implements Goal {
  final Link link;
  final Outbound outbound;
  final Inbound inbound;

  Peer(Endpoint endpoint, Link link, long allowance) {
    this.link = link;
    outbound = new Outbound(endpoint, link, allowance);
    inbound = new Inbound(endpoint.engine(), link, outbound, allowance);
  }

  @Override
  public boolean isMet() {
    return link.hasInput();
  }

  @Override
  public boolean isNear() {
    return !link.isResting();
  }
}
