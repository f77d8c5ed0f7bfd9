package dev.huddlempi.collectives.shm;

import dev.huddlempi.transport.memory.Region;

/**
 * Pipelined broadcast: the root copies one piece into shared memory while the others copy out the
 * one before. It costs two copies of the data, and a barrier for each piece.
 */
public final class ShmBroadcast {
  /** Small enough that the readers start early, and large enough to outweigh a barrier. */
  private static final int PIECE_BYTES = 128 * 1024;

  private ShmBroadcast() {}

  public static void run(StagingArea area, Region data, int root) {
    int piece = Math.min(PIECE_BYTES, area.payloadBytes());
    for (long at = 0; at < data.bytes(); at += piece) {
      long bytes = Math.min(piece, data.bytes() - at);
      if (area.self() == root) {
        area.write(0, data, at, bytes);
      }
      area.barrier();
      if (area.self() != root) {
        area.read(root, 0, data, at, bytes);
      }
    }
  }
}
