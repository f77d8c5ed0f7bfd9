package dev.huddlempi;

import dev.huddlempi.collectives.message.Neighborhood;
import dev.huddlempi.runtime.communicator.CommunicatorSplit;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.InternalCollectives;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A communicator whose ranks form a directed graph, of which each knows its own edges. */
public final class DistGraphComm extends TopologyComm {
  private static final int WORDS_PER_EDGE = 3;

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
      CommunicatorState state, List<Neighbor> sources, List<Neighbor> destinations) {
    super(state);
    this.sources = sources;
    this.destinations = destinations;
  }

  static DistGraphComm adjacent(Comm parent, List<Neighbor> sources, List<Neighbor> destinations) {
    Stream.concat(sources.stream(), destinations.stream())
        .forEach(neighbor -> check(parent, neighbor.rank, neighbor.weight));
    return parent.inherit(
        new DistGraphComm(
            CommunicatorSplit.merge(parent.state, 0),
            List.copyOf(sources),
            List.copyOf(destinations)));
  }

  /** Sends each edge to both its ends. */
  static DistGraphComm scattered(Comm parent, List<Edge> edges) {
    List<LongStream.Builder> byRank =
        Stream.generate(LongStream::builder).limit(parent.size()).toList();
    for (Edge edge : edges) {
      check(parent, edge.source, edge.weight);
      check(parent, edge.destination, edge.weight);
      IntStream.of(edge.source, edge.destination)
          .distinct()
          .forEach(end -> byRank.get(end).add(edge.source).add(edge.destination).add(edge.weight));
    }
    long[][] out = byRank.stream().map(words -> words.build().toArray()).toArray(long[][]::new);
    List<Neighbor> sources = new ArrayList<>();
    List<Neighbor> destinations = new ArrayList<>();
    for (long[] words : InternalCollectives.alltoall(parent.state, out)) {
      for (int at = 0; at < words.length; at += WORDS_PER_EDGE) {
        if (words[at + 1] == parent.rank()) {
          sources.add(new Neighbor((int) words[at], (int) words[at + 2]));
        }
        if (words[at] == parent.rank()) {
          destinations.add(new Neighbor((int) words[at + 1], (int) words[at + 2]));
        }
      }
    }
    return adjacent(parent, sources, destinations);
  }

  private static void check(Comm parent, int rank, int weight) {
    parent.state.checkInRange(ErrorKind.RANK, "neighbour", rank, parent.size());
    ErrorKind.ARG.checkNotNegative("a weight", weight);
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
    return duplicate(copy -> new DistGraphComm(copy, sources, destinations));
  }

  @Override
  public Pending<DistGraphComm> idup() {
    return startDuplicate(copy -> new DistGraphComm(copy, sources, destinations));
  }

  @Override
  Neighborhood makeNeighborhood() {
    return new Neighborhood(ranksOf(sources), ranksOf(destinations), false);
  }

  private static int[] ranksOf(List<Neighbor> neighbors) {
    return neighbors.stream().mapToInt(Neighbor::rank).toArray();
  }
}
