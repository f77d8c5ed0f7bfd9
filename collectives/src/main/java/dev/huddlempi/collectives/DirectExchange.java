package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/**
 * Each rank sends its blocks straight to the ranks that want them: one message per block, and no
 * copy in between. Serves the gathers, scatters and alltoalls.
 */
final class DirectExchange {
  private DirectExchange() {}

  /** With an inbox, receives a block from every peer; from itself only if it sends one. */
  static void run(Steps steps, Outgoing out, @Nullable Inbox in) {
    if (in != null && !in.fillsInOrder()) {
      for (int peer = 0; peer < steps.size(); peer++) {
        if (peer != steps.self()) {
          receive(steps, in, peer, peer);
        }
      }
    }
    sendToOthers(steps, out);
    for (int peer = 0; in != null && peer < steps.size(); peer++) {
      if (peer == steps.self()) {
        keep(steps, out.block(peer), in);
      } else if (in.fillsInOrder()) {
        receive(steps, in, peer, peer);
      }
    }
  }

  /** Each rank starts with its successor, so that they do not all queue at rank 0. */
  static void sendToOthers(Steps steps, Outgoing out) {
    for (int turn = 1; turn <= steps.size(); turn++) {
      int peer = (steps.self() + turn) % steps.size();
      Region block = peer == steps.self() ? null : out.block(peer);
      if (block != null) {
        steps.send(block, peer);
      }
    }
  }

  static void receive(Steps steps, Inbox in, int block, int from) {
    steps.receive(bytes -> in.room(block, bytes), from);
    if (in.fillsInOrder()) {
      steps.awaitReceives();
    }
  }

  static void keep(Steps steps, @Nullable Region own, Inbox in) {
    if (own != null) {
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
