package dev.huddlempi.transport;

import dev.huddlempi.transport.link.FrameReader;
import dev.huddlempi.transport.link.Link;

/** A rank that this one can reach, possibly itself. As a goal, it is met when a frame has come. */
final class Peer implements Goal {
  static final int ALWAYS_POLLED = -1;

  final Link link;
  final FrameReader reader;
  final Outbound outbound;
  final Inbound inbound;

  // These three belong to PolledPeers.
  int rank = ALWAYS_POLLED;
  boolean polled;
  boolean heard;

  Peer(Endpoint endpoint, Link link, long allowance) {
    this.link = link;
    reader = link.reader();
    outbound = new Outbound(endpoint, link.writer(), allowance);
    inbound = new Inbound(endpoint.engine(), link, outbound, allowance);
  }

  @Override
  public boolean isMet() {
    return reader.hasInput();
  }
}
