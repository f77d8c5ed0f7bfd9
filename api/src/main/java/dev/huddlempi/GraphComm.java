package dev.huddlempi;

import dev.huddlempi.collectives.message.Neighborhood;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.error.ErrorKind;

/** A communicator whose ranks form a graph that each of them knows whole. */
public final class GraphComm extends TopologyComm {
  private final int[][] graph;

  GraphComm(CommunicatorState state, int[][] graph) {
    super(state);
    this.graph = graph;
  }

  static int[][] checkedCopy(int[][] neighbors) {
    int[][] graph = new int[neighbors.length][];
    for (int node = 0; node < graph.length; node++) {
      graph[node] = neighbors[node].clone();
      for (int neighbor : graph[node]) {
        ErrorKind.TOPOLOGY.checkInRange("neighbour", neighbor, graph.length);
      }
    }
    return graph;
  }

  public int[] neighborsOf(int rank) {
    state.checkInRange(ErrorKind.RANK, "rank", rank, size());
    return graph[rank].clone();
  }

  @Override
  public GraphComm dup() {
    return duplicate(copy -> new GraphComm(copy, graph));
  }

  @Override
  public Pending<GraphComm> idup() {
    return startDuplicate(copy -> new GraphComm(copy, graph));
  }

  @Override
  Neighborhood makeNeighborhood() {
    return new Neighborhood(graph[rank()], graph[rank()], false);
  }
}
