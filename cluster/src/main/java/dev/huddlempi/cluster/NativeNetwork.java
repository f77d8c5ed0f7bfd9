package dev.huddlempi.cluster;

import dev.huddlempi.transport.segment.RankState;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.Network;

/** The service through which Init finds the {@link ClusterRank} that has started the program. */
public final class NativeNetwork implements Network {
  private final ClusterRank rank = ClusterRank.current();

  @Override
  public Fabric fabric() {
    return rank.fabric();
  }

  @Override
  public void setState(RankState state) {
    rank.setState(state);
  }
}
