package dev.huddlempi;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Under {@code --check}, the blocks that one rank sends and receives in a collective. */
final class BlockCheck {
  static final BlockCheck NONE = new BlockCheck(null, null);

  /** In a description, the size of a block that is not sent. */
  private static final long NO_BLOCK = -1;

  private final @Nullable Side sent;
  private final @Nullable Side received;

  /**
   * One block for each peer.
   *
   * @param fitted whether the blocks take whatever counts their senders pass
   */
  record Side(IntFunction<Buf> blockOf, boolean fitted) {
    /** The same block for every peer; null for a buffer that is not used, or that is in place. */
    static @Nullable Side whole(@Nullable Buf buf) {
      return buf == null || buf == Buf.IN_PLACE ? null : new Side(peer -> buf, false);
    }

    static @Nullable Side of(@Nullable Blocks all, Communicator communicator) {
      if (all == null || all == Blocks.IN_PLACE) {
        return null;
      }
      Buf[] blocks = all.cutFor(communicator, communicator.channel().size());
      return new Side(peer -> blocks[peer], all.isFitted());
    }
  }

  /** A side is null if this rank has no such blocks. */
  BlockCheck(@Nullable Side sent, @Nullable Side received) {
    this.sent = sent;
    this.received = received;
  }

  /** Reports memory that the call both sends and receives into. */
  BlockCheck checkApart(int peers) {
    for (int to = 0; sent != null && received != null && to < peers; to++) {
      Buf block = sent.blockOf.apply(to);
      for (int from = 0; from < peers && (to == 0 || block != sent.blockOf.apply(0)); from++) {
        checkApart(block, received.blockOf.apply(from));
      }
    }
    return this;
  }

  /** The same for the two buffers of a reduction. */
  static void checkApart(Buf in, Buf out) {
    if (in.region().footprint().overlaps(out.region().footprint())) {
      Checking.failHere(
          "sends from memory that it also receives into. Use two buffers, or IN_PLACE.");
    }
  }

  /** What a peer needs in order to check this rank's block for it: the size and the stamp. */
  long[] describe(int peer, int site) {
    Buf block = sent == null ? null : sent.blockOf.apply(peer);
    return block == null
        ? new long[] {NO_BLOCK, Stamp.withSite(Stamp.MIXED, site)}
        : new long[] {block.bytes(), TypeMatch.stamp(block, site)};
  }

  /**
   * A block that is too large is left to the call, which reports it without {@code --check} too.
   */
  void checkReceived(Communicator communicator, int peer, long[] description) {
    long bytes = description[0];
    if (received == null || bytes == NO_BLOCK) {
      return;
    }
    Buf room = received.blockOf.apply(peer);
    if (received.fitted || bytes <= room.bytes()) {
      TypeMatch.checkBlock(communicator, peer, bytes, description[1], room, received.fitted);
    }
  }
}
