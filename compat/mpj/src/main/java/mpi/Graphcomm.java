package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.GraphComm;
import java.util.Arrays;

/** A communicator whose ranks form a graph. */
public class Graphcomm extends Intracomm {
  private final GraphComm graph;

  Graphcomm(GraphComm graph) {
    super(graph);
    this.graph = graph;
  }

  /** Each node's neighbours, from the edges and the index of where each node's edges end. */
  static int[][] neighbours(int[] index, int[] edges) {
    int[][] neighbours = new int[MpjErrors.nonNull(index, "the index").length][];
    int total = MpjErrors.nonNull(edges, "the edges").length;
    int start = 0;
    for (int node = 0; node < index.length; node++) {
      if (index[node] < start || index[node] > total) {
        throw MpjErrors.of(
            ErrorClass.TOPOLOGY,
            "was given %s as index[%s]; the valid range is %s to %s."
                .formatted(index[node], node, start, total));
      }
      neighbours[node] = Arrays.copyOfRange(edges, start, index[node]);
      start = index[node];
    }
    return neighbours;
  }

  public GraphParms Get() throws MPIException {
    int[][] neighbours = new int[Size()][];
    int[] index = new int[neighbours.length];
    for (int node = 0; node < index.length; node++) {
      neighbours[node] = graph.neighborsOf(node);
      index[node] = (node == 0 ? 0 : index[node - 1]) + neighbours[node].length;
    }
    GraphParms parms = new GraphParms();
    parms.index = index;
    parms.edges = Arrays.stream(neighbours).flatMapToInt(Arrays::stream).toArray();
    return parms;
  }

  public int[] Neighbours(int rank) throws MPIException {
    return MpjErrors.get(() -> graph.neighborsOf(rank));
  }

  public int Map(int[] index, int[] edges) throws MPIException {
    return rankAmongFirst(MpjErrors.nonNull(index, "the index").length);
  }

  @Override
  public int Topo_test() throws MPIException {
    return MPI.GRAPH;
  }

  @Override
  public Object clone() throws MPIException {
    return MpjErrors.get(() -> new Graphcomm(graph.dup()));
  }
}
