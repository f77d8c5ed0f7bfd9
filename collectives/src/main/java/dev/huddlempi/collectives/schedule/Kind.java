package dev.huddlempi.collectives.schedule;

/** Which collective a call is; part of its {@link Signature}. */
public enum Kind {
  BARRIER,
  BCAST,
  /** A broadcast in which the other ranks may have room for more than the root sends. */
  BCAST_AT_MOST,
  GATHER,
  GATHERV,
  SCATTER,
  SCATTERV,
  ALLGATHER,
  ALLGATHERV,
  ALLTOALL,
  ALLTOALLV,
  REDUCE,
  ALLREDUCE,
  REDUCE_SCATTER,
  SCAN,
  EXSCAN,
  NEIGHBOR_ALLGATHER,
  NEIGHBOR_ALLTOALL,
  /** The last round in a staging area, by a rank that has freed its communicator. */
  FREE
}
