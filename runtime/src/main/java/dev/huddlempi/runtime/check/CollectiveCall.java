package dev.huddlempi.runtime.check;

import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.transport.progress.Channel;
import java.util.List;

/**
 * Under {@code --check}, one rank's call of a collective.
 *
 * @param ranks all who take part, in a context that only the check uses
 * @param peers those whom the blocks name: the remote group, on an intercommunicator
 * @param number tells this call's messages from those of other calls
 */
public record CollectiveCall(
    Channel ranks, Channel peers, int number, Form form, long signature, BlockCheck blocks) {
  /** Calls in different forms never match each other. */
  public enum Form {
    BLOCKING,
    NONBLOCKING,
    PERSISTENT
  }

  /** A start of this persistent call. Ranks may start their plans in different orders. */
  public CollectiveCall asStart() {
    return new CollectiveCall(ranks, peers, ~number, form, signature, blocks);
  }

  /** Those of the blocks that go to, or come from, one of {@link #ranks}. */
  List<TypedRegion> select(List<BlockCheck.Block> among, int rank) {
    int processId = ranks.link(rank).processId();
    return among.stream()
        .filter(block -> peers.link(block.peer()).processId() == processId)
        .map(BlockCheck.Block::data)
        .toList();
  }
}
