package dev.huddlempi.transport.spi;

import dev.huddlempi.transport.segment.RankState;

/** Connects a rank that another launcher than Huddle's has started. It is found as a service. */
public interface Network {
  Fabric fabric();

  /** Tells how far the rank has come, which decides what its exit means for the others. */
  void setState(RankState state);
}
