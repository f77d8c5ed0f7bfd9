package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;

/**
 * Allgather and alltoall of equal blocks: each rank posts what it sends and reads what it needs, in
 * as many rounds as that takes. Two copies, and no message.
 */
final class BoardExchange {
  private BoardExchange() {}

  /** A rank's part is written before any of {@code all} is, so it may lie in there. */
  static void allgather(Board board, Region own, Region all) {
    long block = own.bytes();
    long at = 0;
    do {
      long bytes = Math.min(board.payloadBytes(), block - at);
      board.write(0, own, at, bytes);
      board.meet();
      for (int member = 0; member < board.size(); member++) {
        board.read(member, 0, all, member * block + at, bytes);
      }
      at += bytes;
    } while (at < block);
  }

  /** {@code out} and {@code in} may be the same. */
  static void alltoall(Board board, Region out, Region in) {
    int self = board.self();
    long block = Slices.share(out.bytes(), board.size());
    long share = Math.min(block, board.payloadBytes() / board.size());
    long at = 0;
    do {
      long bytes = Math.min(share, block - at);
      for (int member = 0; member < board.size(); member++) {
        if (member != self) {
          board.write(member * share, out, member * block + at, bytes);
        }
      }
      board.meet();
      for (int member = 0; member < board.size(); member++) {
        if (member != self) {
          board.read(member, self * share, in, member * block + at, bytes);
        }
      }
      at += bytes;
    } while (at < block);
    Region.copy(out, self * block, in, self * block, block);
  }
}
