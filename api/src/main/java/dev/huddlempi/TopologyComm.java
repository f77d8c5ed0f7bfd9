package dev.huddlempi;

import dev.huddlempi.collectives.message.Neighborhood;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import org.jspecify.annotations.Nullable;

/** A communicator in which each rank has neighbours. */
public abstract class TopologyComm extends Comm {
  private @Nullable Neighborhood neighborhood;

  TopologyComm(CommunicatorState state) {
    super(state);
  }

  abstract Neighborhood makeNeighborhood();

  /** The collectives between each rank and its neighbours. */
  public final Neighbors<Void> neighbors() {
    if (neighborhood == null) {
      neighborhood = makeNeighborhood();
    }
    return new Neighbors<>(this, neighborhood, CollectiveForm::blocking);
  }
}
