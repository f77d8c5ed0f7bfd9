package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;

/** The root posts a piece per round while the others copy out the one before: two copies in all. */
final class BoardBroadcast {
  /** Small enough that readers start early, large enough to outweigh a meeting. */
  private static final int PIECE_BYTES = 128 * 1024;

  private BoardBroadcast() {}

  static void run(Board board, Region data, int root) {
    int piece = Math.min(PIECE_BYTES, board.payloadBytes());
    for (long at = 0; at < data.bytes(); at += piece) {
      long bytes = Math.min(piece, data.bytes() - at);
      if (board.self() == root) {
        board.write(0, data, at, bytes);
      }
      board.meet();
      if (board.self() != root) {
        board.read(root, 0, data, at, bytes);
      }
    }
  }
}
