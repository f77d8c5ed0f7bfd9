package mpi;

import java.util.Arrays;
import java.util.List;

/** A graph in the form that {@link Intracomm#createGraph} takes. */
public final class GraphParms {
  private final int[] index;
  private final int[] edges;

  GraphParms(List<int[]> neighborLists) {
    index = neighborLists.stream().mapToInt(list -> list.length).toArray();
    Arrays.parallelPrefix(index, Integer::sum);
    edges = neighborLists.stream().flatMapToInt(Arrays::stream).toArray();
  }

  public int getIndexCount() {
    return index.length;
  }

  public int getIndex(int i) {
    return index[i];
  }

  public int getEdgeCount() {
    return edges.length;
  }

  public int getEdge(int i) {
    return edges[i];
  }
}
