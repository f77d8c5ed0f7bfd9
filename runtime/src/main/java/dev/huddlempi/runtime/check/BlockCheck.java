package dev.huddlempi.runtime.check;

import dev.huddlempi.runtime.datatype.Overlap;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Region.Footprint;
import java.util.List;
import java.util.stream.Stream;

/**
 * Under {@code --check}, what one rank's part in a collective is.
 *
 * @param sent the blocks for the peers; those for one peer are in the order of their sending
 * @param expected the types and counts that the blocks from the peers must have
 * @param fitted whether the received blocks take whatever counts their senders pass
 * @param read the memory that the call only reads
 * @param written the memory that the call receives into
 */
public record BlockCheck(
    List<Block> sent,
    List<Block> expected,
    boolean fitted,
    List<Region> read,
    List<Region> written) {
  /** For a collective whose data is not the program's own memory. */
  public static final BlockCheck NONE =
      new BlockCheck(List.of(), List.of(), false, List.of(), List.of());

  /** {@code peer} is a rank of the collective's team. */
  public record Block(int peer, TypedRegion data) {}

  /** A collective that moves blocks from buffers to buffers. */
  public static BlockCheck ofBlocks(List<Block> sent, List<Block> received, boolean fitted) {
    return new BlockCheck(sent, received, fitted, memoryOf(sent), memoryOf(received));
  }

  /** The same, for a call in place: it sends from the buffer that it receives into. */
  public static BlockCheck inPlace(List<Block> sent, List<Block> received) {
    return new BlockCheck(sent, received, false, List.of(), memoryOf(received));
  }

  private static List<Region> memoryOf(List<Block> blocks) {
    return blocks.stream().map(block -> block.data.region()).distinct().toList();
  }

  /** Reports memory that this call may not use, because of itself or of an unfinished one. */
  public void checkBuffers() {
    for (int i = 0; i < written.size(); i++) {
      Footprint room = written.get(i).footprint();
      if (overlapsAny(room, read)) {
        Checking.failHere(
            "sends from memory that it also receives into. Use two buffers, or IN_PLACE.");
      }
      if (overlapsAny(room, written.subList(0, i))) {
        Checking.failHere("receives two blocks into the same memory. Give each its own place.");
      }
      PendingBuffers.checkFree(written.get(i), true);
    }
    read.forEach(data -> PendingBuffers.checkFree(data, false));
  }

  private static boolean overlapsAny(Footprint room, List<Region> others) {
    return others.stream().anyMatch(other -> Overlap.between(other.footprint(), room));
  }

  List<BufferUse> uses(String site) {
    return Stream.concat(
            read.stream().map(data -> new BufferUse(site, data, false)),
            written.stream().map(room -> new BufferUse(site, room, true)))
        .toList();
  }
}
