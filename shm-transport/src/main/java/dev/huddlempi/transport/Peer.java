package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Link;

/** A rank that this one can reach, possibly itself. */
public final class Peer {
  final Link link;
  final Outbound outbound;
  final Inbound inbound;

  Peer(Endpoint endpoint, Link link, long allowance) {
    this.link = link;
    outbound = new Outbound(endpoint, link, allowance);
    inbound = new Inbound(endpoint.engine(), outbound, allowance);
  }

  public Link link() {
    return link;
  }
}
