package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.message.Neighborhood;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.transport.memory.Regions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A communicator whose ranks form a directed graph, of which each knows its own edges. */
public final class DistGraphComm extends TopologyComm {
  private static final int EDGE_INTS = 3;

  private final List<Neighbor> sources;
  private final List<Neighbor> destinations;

  /** The other end of an edge, and the edge's weight. */
  public record Neighbor(int rank, int weight) {
    /** Neighbours of weight 1. */
    public static List<Neighbor> of(int... ranks) {
      return Arrays.stream(ranks).mapToObj(rank -> new Neighbor(rank, 1)).toList();
    }
  }

  public record Edge(int source, int destination, int weight) {}

  private DistGraphComm(
      Session session,
      long context,
      Group group,
      List<Neighbor> sources,
      List<Neighbor> destinations) {
    super(session, context, group);
    this.sources = sources;
    this.destinations = destinations;
  }

  static DistGraphComm adjacent(Comm parent, List<Neighbor> sources, List<Neighbor> destinations) {
    Stream.concat(sources.stream(), destinations.stream())
        .forEach(neighbor -> check(parent, neighbor.rank, neighbor.weight));
    return parent
        .split(
            OptionalInt.of(0),
            0,
            (session, context, group) ->
                new DistGraphComm(
                    session, context, group, List.copyOf(sources), List.copyOf(destinations)))
        .orElseThrow();
  }

  /** Sends each edge to both its ends. */
  static DistGraphComm scattered(Comm parent, List<Edge> edges) {
    List<IntStream.Builder> letters =
        Stream.generate(IntStream::builder).limit(parent.size()).toList();
    for (Edge edge : edges) {
      check(parent, edge.source, edge.weight);
      check(parent, edge.destination, edge.weight);
      IntStream.of(edge.source, edge.destination)
          .distinct()
          .forEach(end -> letters.get(end).add(edge.source).add(edge.destination).add(edge.weight));
    }
    int[][] out = letters.stream().map(letter -> letter.build().toArray()).toArray(int[][]::new);
    int[][] in = new int[parent.size()][];
    parent.launch(
        AlgorithmSelector.exchange(
            Kind.ALLTOALLV,
            peer -> Regions.of(out[peer]),
            (peer, bytes) -> {
              in[peer] = new int[(int) (bytes / Integer.BYTES)];
              return Regions.of(in[peer]);
            }));
    List<Neighbor> sources = new ArrayList<>();
    List<Neighbor> destinations = new ArrayList<>();
    for (int[] letter : in) {
      for (int at = 0; at < letter.length; at += EDGE_INTS) {
        if (letter[at + 1] == parent.rank()) {
          sources.add(new Neighbor(letter[at], letter[at + 2]));
        }
        if (letter[at] == parent.rank()) {
          destinations.add(new Neighbor(letter[at + 1], letter[at + 2]));
        }
      }
    }
    return adjacent(parent, sources, destinations);
  }

  private static void check(Comm parent, int rank, int weight) {
    if (rank < 0 || rank >= parent.size()) {
      throw parent.error(ErrorClass.RANK, Checks.outOfRange("neighbour", rank, parent.size()));
    }
    Checks.notNegative(ErrorClass.ARG, "a weight", weight);
  }

  /** The ranks that this one receives from. */
  public List<Neighbor> sources() {
    return sources;
  }

  /** The ranks that this one sends to. */
  public List<Neighbor> destinations() {
    return destinations;
  }

  @Override
  public DistGraphComm dup() {
    return duplicate(
        context -> new DistGraphComm(session(), context, group(), sources, destinations));
  }

  @Override
  public Pending<DistGraphComm> idup() {
    return startDuplicate(
        context -> new DistGraphComm(session(), context, group(), sources, destinations));
  }

  @Override
  Neighborhood makeNeighborhood() {
    return new Neighborhood(ranksOf(sources), ranksOf(destinations), false);
  }

  private static int[] ranksOf(List<Neighbor> neighbors) {
    return neighbors.stream().mapToInt(Neighbor::rank).toArray();
  }
}
