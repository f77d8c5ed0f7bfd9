package dev.huddlempi;

import dev.huddlempi.collectives.message.Neighborhood;

/** A communicator whose ranks form a graph that each of them knows whole. */
public final class GraphComm extends TopologyComm {
  private final int[][] graph;

  GraphComm(Session session, long context, Group group, int[][] graph) {
    super(session, context, group);
    this.graph = graph;
  }

  static int[][] checkedCopy(int[][] neighbors) {
    int[][] graph = new int[neighbors.length][];
    for (int node = 0; node < graph.length; node++) {
      graph[node] = neighbors[node].clone();
      for (int neighbor : graph[node]) {
        Checks.inRange(ErrorClass.TOPOLOGY, "neighbour", neighbor, graph.length);
      }
    }
    return graph;
  }

  public int[] neighborsOf(int rank) {
    if (rank < 0 || rank >= size()) {
      throw error(ErrorClass.RANK, Checks.outOfRange("rank", rank, size()));
    }
    return graph[rank].clone();
  }

  @Override
  public GraphComm dup() {
    return duplicate(context -> new GraphComm(session(), context, group(), graph));
  }

  @Override
  public Pending<GraphComm> idup() {
    return startDuplicate(context -> new GraphComm(session(), context, group(), graph));
  }

  @Override
  Neighborhood makeNeighborhood() {
    return new Neighborhood(graph[rank()], graph[rank()], false);
  }
}
