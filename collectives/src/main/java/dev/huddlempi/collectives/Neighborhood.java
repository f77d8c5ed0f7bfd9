package dev.huddlempi.collectives;

import static java.util.Objects.requireNonNull;

/**
 * A rank's neighbours in a topology, and the direct exchange with them: one message per edge. A
 * negative rank stands for no neighbour.
 */
public final class Neighborhood {
  private final int[] sources;
  private final int[] destinations;
  private final boolean grid;

  /** In a grid, neighbours come in pairs, the one below and then the one above. */
  public Neighborhood(int[] sources, int[] destinations, boolean grid) {
    this.sources = sources;
    this.destinations = destinations;
    this.grid = grid;
  }

  public int inDegree() {
    return sources.length;
  }

  public int outDegree() {
    return destinations.length;
  }

  /** Sends block i to destination i, and receives block i from source i. */
  public Collective exchange(Kind kind, Outgoing out, Inbox in) {
    return new Collective(Signature.of(kind, Signature.NO_ROOT, 0, 0), false) {
      @Override
      void onMessages(Steps steps) {
        run(steps, out, in);
      }
    };
  }

  private void run(Steps steps, Outgoing out, Inbox in) {
    if (!in.fillsInOrder()) {
      receiveAll(steps, in);
    }
    for (int turn = 0; turn < destinations.length; turn++) {
      // What goes up arrives from below. Sending it first keeps that so where both are one rank.
      int edge = grid ? turn ^ 1 : turn;
      if (destinations[edge] >= 0) {
        steps.send(requireNonNull(out.block(edge)), destinations[edge]);
      }
    }
    if (in.fillsInOrder()) {
      receiveAll(steps, in);
    }
  }

  private void receiveAll(Steps steps, Inbox in) {
    for (int edge = 0; edge < sources.length; edge++) {
      int block = edge;
      if (sources[edge] >= 0) {
        DirectExchange.receive(steps, in, block, sources[edge]);
      } else if (in.fillsInOrder()) {
        steps.run(() -> in.room(block, 0));
      }
    }
  }
}
