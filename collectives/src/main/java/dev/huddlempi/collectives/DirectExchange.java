package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/**
 * Each rank sends its blocks straight to the ranks that want them: one message per block, and no
 * copy in between. Serves the gathers, scatters and alltoalls.
 */
final class DirectExchange {
  private DirectExchange() {}

  /** Receives a block from every peer; from itself only if it sends one. */
  static void run(Steps steps, Outgoing out, Inbox in) {
    int self = steps.self();
    Region own = self == Steps.NOT_A_PEER ? null : out.block(self);
    if (in.fillsInOrder()) {
      sendToOthers(steps, out);
      receiveAll(steps, own, in);
    } else {
      receiveAll(steps, null, in);
      sendToOthers(steps, out);
      keep(steps, own, in);
    }
  }

  /** Receives a block from every other peer, and copies this rank's own if there is one. */
  static void receiveAll(Steps steps, @Nullable Region own, Inbox in) {
    int self = steps.self();
    for (int peer = 0, size = steps.size(); peer < size; peer++) {
      if (peer == self) {
        keep(steps, own, in);
      } else {
        receive(steps, in, peer, peer);
      }
    }
  }

  /** Each rank starts with its successor, so that they do not all queue at rank 0. */
  static void sendToOthers(Steps steps, Outgoing out) {
    int self = steps.self();
    int size = steps.size();
    for (int turn = 1; turn <= size; turn++) {
      int peer = (self + turn) % size;
      Region block = peer == self ? null : out.block(peer);
      if (block != null) {
        steps.send(block, peer);
      }
    }
  }

  static void receive(Steps steps, Inbox in, int block, int from) {
    if (in.isFixed()) {
      steps.receive(in.room(block, 0), from);
      return;
    }
    steps.receive(bytes -> in.room(block, bytes), from);
    if (in.fillsInOrder()) {
      steps.awaitReceives();
    }
  }

  static void keep(Steps steps, @Nullable Region own, Inbox in) {
    if (own != null && in.isFixed() && in.room(steps.self(), 0).bytes() >= own.bytes()) {
      steps.copy(own, in.room(steps.self(), 0));
    } else if (own != null) {
      steps.run(
          () -> {
            Region room = in.room(steps.self(), own.bytes());
            if (room.bytes() < own.bytes()) {
              throw Disagreement.ofSizes(room.bytes(), steps.self(), own.bytes());
            }
            Region.copy(own, 0, room, 0, own.bytes());
          });
    }
  }
}
