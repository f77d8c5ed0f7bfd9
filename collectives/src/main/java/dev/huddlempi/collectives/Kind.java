package dev.huddlempi.collectives;

/** The collectives, as ranks name them to each other. */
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
  /** Left on a board by a rank that has freed its communicator. */
  FREE
}
