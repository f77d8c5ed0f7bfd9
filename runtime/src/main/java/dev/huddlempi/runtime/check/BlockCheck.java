package dev.huddlempi.runtime.check;

import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Under {@code --check}, the blocks that one rank sends to each peer in a collective, and those
 * that it receives. Either is null if there are none.
 *
 * @param fitted whether the received blocks take whatever counts their senders pass
 */
public record BlockCheck(
    @Nullable List<TypedRegion> sent, @Nullable List<TypedRegion> received, boolean fitted) {
  public static final BlockCheck NONE = new BlockCheck(null, null, false);

  /** In a description, the size of a block that is not sent. */
  private static final long NO_BLOCK = -1;

  /** Reports memory that the call both sends from and receives into. */
  public BlockCheck checkApart() {
    if (sent != null && received != null) {
      sent.stream()
          .distinct()
          .forEach(block -> received.forEach(room -> checkApart(block.region(), room.region())));
    }
    return this;
  }

  public static void checkApart(Region in, Region out) {
    if (in.footprint().overlaps(out.footprint())) {
      Checking.failHere(
          "sends from memory that it also receives into. Use two buffers, or IN_PLACE.");
    }
  }

  /** What a peer needs in order to check this rank's block for it: the size and the stamp. */
  long[] describe(int peer, int site) {
    return sent == null
        ? new long[] {NO_BLOCK, TypeStamp.withSite(TypeStamp.MIXED, site)}
        : new long[] {sent.get(peer).bytes(), TypeMatch.stamp(sent.get(peer), site)};
  }

  /** A block that is too large is left to the call, which always reports it. */
  void checkReceived(Channel channel, int peer, long[] description) {
    long bytes = description[0];
    if (received != null && bytes != NO_BLOCK && (fitted || bytes <= received.get(peer).bytes())) {
      TypeMatch.checkBlock(channel, peer, bytes, description[1], received.get(peer), fitted);
    }
  }
}
