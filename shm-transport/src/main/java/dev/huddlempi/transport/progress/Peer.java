package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.ProtocolState;
import dev.huddlempi.transport.protocol.ReceiveProtocol;
import dev.huddlempi.transport.protocol.SendProtocol;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.spi.FrameReader;
import dev.huddlempi.transport.spi.Link;

/**
 * A process that this rank can reach, possibly itself. As a condition, it is met when a frame from
 * that process has arrived.
 */
final class Peer implements WaitCondition {
  static final int ALWAYS_POLLED = -1;

  final Link link;
  final FrameReader reader;
  final SendProtocol sendProtocol;
  final ReceiveProtocol receiveProtocol;

  // These three belong to PolledPeers.
  int rank = ALWAYS_POLLED;
  boolean polled;
  boolean heard;

  Peer(ProtocolState state, Link link, long initialCredit) {
    this.link = link;
    reader = link.reader();
    sendProtocol = new SendProtocol(state, link.writer(), initialCredit);
    receiveProtocol = new ReceiveProtocol(state, link, sendProtocol, initialCredit);
  }

  @Override
  public boolean isMet() {
    return reader.hasInput();
  }
}
