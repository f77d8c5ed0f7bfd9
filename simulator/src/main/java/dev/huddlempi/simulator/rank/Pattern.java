package dev.huddlempi.simulator.rank;

import static dev.huddlempi.transport.protocol.MatchingContext.ANY;

import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.segment.JobSegment;

/** What a receive or a probe asks for, and its number among the rank's receives and choices. */
record Pattern(long number, MatchingContext channel, int source, int tag) {
  /** A peer's rank in the job, by which the coordinator knows it. */
  static int jobRank(MatchingContext channel, int peer) {
    return peer == ANY ? ANY : JobSegment.rankOf(channel.link(peer).processId());
  }

  /** The peer that has a rank in the job. */
  int peerOf(int jobRank) {
    int peer = 0;
    while (jobRank(channel, peer) != jobRank) {
      peer++;
    }
    return peer;
  }

  /** The other source and tag may be wildcards too. */
  boolean overlaps(long context, int otherSource, int otherTag) {
    return channel.context() == context
        && (source == otherSource || source == ANY || otherSource == ANY)
        && (tag == otherTag || tag == ANY || otherTag == ANY);
  }
}
