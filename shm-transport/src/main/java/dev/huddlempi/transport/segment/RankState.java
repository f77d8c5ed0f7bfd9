package dev.huddlempi.transport.segment;

/** How far a rank has got. The segment stores the ordinal. */
public enum RankState {
  /** Has not called Init. */
  STARTING,
  /** Between Init and Finalize. */
  RUNNING,
  /** Has passed Finalize; it may call Init again. */
  FINALIZED,
  /** Its JVM is shutting down without Finalize; it posts no more receives. */
  LEAVING
}
