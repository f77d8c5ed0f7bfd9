package dev.huddlempi.collectives.message;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.schedule.Steps;

/**
 * A rank's neighbours in a topology, and the neighbourhood collectives: one message per edge. A
 * negative rank stands for no neighbour.
 *
 * @param grid whether it is a Cartesian grid, in which each dimension has two neighbours: the lower
 *     and then the upper
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
public record Neighborhood(int[] sources, int[] destinations, boolean grid) {

  public int inDegree() {
    return sources.length;
  }

  public int outDegree() {
    return destinations.length;
  }

  /**
   * A grid sends to the upper neighbour first, since that block must match the first receive, the
   * one from below, when both neighbours are the same rank.
   */
  public int edgeSentIn(int turn) {
    return grid ? turn ^ 1 : turn;
  }

  /** Sends block i to destination i, and receives block i from source i. */
  public void exchange(Steps steps, SendBlocks out, ReceiveBlocks in) {
    if (!in.isPacked()) {
      receiveAll(steps, in);
    }
    for (int turn = 0; turn < destinations.length; turn++) {
      int edge = edgeSentIn(turn);
      if (destinations[edge] >= 0) {
        steps.send(requireNonNull(out.block(edge)), destinations[edge]);
      }
    }
    if (in.isPacked()) {
      receiveAll(steps, in);
    }
  }

  private void receiveAll(Steps steps, ReceiveBlocks in) {
    for (int edge = 0; edge < sources.length; edge++) {
      int block = edge;
      if (sources[edge] >= 0) {
        LinearExchange.receive(steps, in, block, sources[edge]);
      } else if (in.isPacked()) {
        steps.run(() -> in.room(block, 0));
      }
    }
  }
}
