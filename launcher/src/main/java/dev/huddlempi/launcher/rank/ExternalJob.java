package dev.huddlempi.launcher.rank;

/**
 * A job that an external launcher has started, such as a cluster's {@code mpirun} or {@code srun},
 * as one of its ranks sees it.
 */
public interface ExternalJob {
  int rank();

  /** Ends every rank, and does not return. */
  void abort(int status);

  /** Whether the rank has passed Finalize, and has not called Init again. */
  boolean isFinalized();

  /** Waits for all ranks to call this. If a JVM exits without it, the launcher aborts the job. */
  void leave();
}
