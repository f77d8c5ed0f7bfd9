package mpi;

import dev.huddlempi.DistGraphComm.Edge;
import dev.huddlempi.DistGraphComm.Neighbor;
import dev.huddlempi.ErrorClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads graphs from the flat arrays in which MPI describes them. */
final class GraphArgs {
  private GraphArgs() {}

  /** {@code index[i]} is where the edges of node i end. */
  static int[][] neighborLists(int[] index, int[] edges) {
    int[][] lists = new int[index.length][];
    for (int node = 0; node < index.length; node++) {
      int start = node == 0 ? 0 : index[node - 1];
      if (index[node] < start || index[node] > edges.length) {
        throw Errors.of(
            ErrorClass.ARG,
            "was given index %s for node %s; the valid range is %s to %s."
                .formatted(index[node], node, start, edges.length));
      }
      lists[node] = Arrays.copyOfRange(edges, start, index[node]);
    }
    return lists;
  }

  static List<Edge> edges(
      int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
    int[] counts = ArrayArgs.first(sources.length, degrees, "degrees");
    if (Arrays.stream(counts).anyMatch(degree -> degree < 0)) {
      throw Errors.of(
          ErrorClass.ARG,
          "was given the degrees " + Arrays.toString(counts) + "; each must be 0 or more.");
    }
    int total = (int) Math.min(Integer.MAX_VALUE, Arrays.stream(counts).asLongStream().sum());
    List<Neighbor> ends = neighbors(ArrayArgs.first(total, destinations, "destinations"), weights);
    List<Edge> edges = new ArrayList<>();
    for (int i = 0; i < sources.length; i++) {
      for (Neighbor end : ends.subList(edges.size(), edges.size() + counts[i])) {
        edges.add(new Edge(sources[i], end.rank(), end.weight()));
      }
    }
    return edges;
  }

  static List<Neighbor> neighbors(int[] ranks, int @Nullable [] weights) {
    if (weights == null) {
      return Neighbor.of(ranks);
    }
    int[] each = ArrayArgs.first(ranks.length, weights, "weights");
    return IntStream.range(0, ranks.length).mapToObj(i -> new Neighbor(ranks[i], each[i])).toList();
  }
}
