package mpi;

import dev.huddlempi.DistGraphComm.Neighbor;
import java.util.List;

/** The edges that end and start at one rank of a distributed graph. */
public final class DistGraphNeighbors {
  private final List<Neighbor> sources;
  private final List<Neighbor> destinations;
  private final boolean weighted;

  DistGraphNeighbors(List<Neighbor> sources, List<Neighbor> destinations, boolean weighted) {
    this.sources = sources;
    this.destinations = destinations;
    this.weighted = weighted;
  }

  public int getInDegree() {
    return sources.size();
  }

  public int getOutDegree() {
    return destinations.size();
  }

  public boolean isWeighted() {
    return weighted;
  }

  public int getSource(int i) {
    return sources.get(i).rank();
  }

  public int getSourceWeight(int i) {
    return sources.get(i).weight();
  }

  public int getDestination(int i) {
    return destinations.get(i).rank();
  }

  public int getDestinationWeight(int i) {
    return destinations.get(i).weight();
  }
}
