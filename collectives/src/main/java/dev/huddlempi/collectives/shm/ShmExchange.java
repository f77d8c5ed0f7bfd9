package dev.huddlempi.collectives.shm;

import dev.huddlempi.collectives.message.Slices;
import dev.huddlempi.transport.memory.Region;

/**
 * Allgather and alltoall of equal blocks: each rank writes what it sends to shared memory and reads
 * what it needs. It costs two copies of the data, and a barrier for each full buffer.
 */
public final class ShmExchange {
  private ShmExchange() {}

  /** {@code own} may lie within {@code all}: each piece is copied out before it is overwritten. */
  public static void allgather(StagingArea area, Region own, Region all) {
    long block = own.bytes();
    long at = 0;
    do {
      long bytes = Math.min(area.payloadBytes(), block - at);
      area.write(0, own, at, bytes);
      area.barrier();
      for (int member = 0; member < area.size(); member++) {
        area.read(member, 0, all, member * block + at, bytes);
      }
      at += bytes;
    } while (at < block);
  }

  /** {@code out} and {@code in} may be the same. */
  public static void alltoall(StagingArea area, Region out, Region in) {
    int self = area.self();
    long block = Slices.divide(out.bytes(), area.size());
    long piece = Math.min(block, area.payloadBytes() / area.size());
    long at = 0;
    do {
      long bytes = Math.min(piece, block - at);
      for (int member = 0; member < area.size(); member++) {
        if (member != self) {
          area.write(member * piece, out, member * block + at, bytes);
        }
      }
      area.barrier();
      for (int member = 0; member < area.size(); member++) {
        if (member != self) {
          area.read(member, self * piece, in, member * block + at, bytes);
        }
      }
      at += bytes;
    } while (at < block);
    Region.copy(out, self * block, in, self * block, block);
  }
}
