package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.schedule.MismatchException;
import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/**
 * Gather, scatter, allgather and alltoall in which each block goes straight to the rank that needs
 * it: up to p - 1 sends and receives a rank, and no intermediate copy.
 */
public final class LinearExchange {
  private LinearExchange() {}

  /**
   * Sends to and receives from every peer. Receives are posted first, unless they wait for one
   * another, as those of packed blocks do.
   */
  public static void run(Steps steps, SendBlocks out, ReceiveBlocks in) {
    int self = steps.self();
    Region own = self == Steps.NOT_A_PEER ? null : out.block(self);
    if (in.isPacked()) {
      sendToOthers(steps, out);
      receiveAll(steps, own, in);
    } else {
      receiveAll(steps, null, in);
      sendToOthers(steps, out);
      copyOwn(steps, own, in);
    }
  }

  /** Receives a block from every other peer, and copies {@code own} unless it is null. */
  public static void receiveAll(Steps steps, @Nullable Region own, ReceiveBlocks in) {
    int self = steps.self();
    for (int peer = 0, size = steps.size(); peer < size; peer++) {
      if (peer == self) {
        copyOwn(steps, own, in);
      } else {
        receive(steps, in, peer, peer);
      }
    }
  }

  /** Each rank starts with the next higher rank, so that not all send to rank 0 at once. */
  public static void sendToOthers(Steps steps, SendBlocks out) {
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

  public static void receive(Steps steps, ReceiveBlocks in, int block, int from) {
    if (in.isFixed()) {
      steps.receive(in.room(block, 0), from);
      return;
    }
    steps.receive(bytes -> in.room(block, bytes), from);
    if (in.isPacked()) {
      steps.awaitReceives();
    }
  }

  /** Copies the block that this rank sends to itself, if there is one. */
  public static void copyOwn(Steps steps, @Nullable Region own, ReceiveBlocks in) {
    if (own != null && in.isFixed() && in.room(steps.self(), 0).bytes() >= own.bytes()) {
      steps.copy(own, in.room(steps.self(), 0));
    } else if (own != null) {
      steps.run(
          () -> {
            Region room = in.room(steps.self(), own.bytes());
            if (room.bytes() < own.bytes()) {
              throw MismatchException.ofSizes(room.bytes(), steps.self(), own.bytes());
            }
            Region.copy(own, 0, room, 0, own.bytes());
          });
    }
  }
}
