package dev.huddlempi.launcher.rank;

/** A job that a site's own launcher has started, as one of its ranks sees it. */
public interface ExternalJob {
  int rank();

  /** Ends every rank, and does not return. */
  void abort(int status);

  /** Whether the rank has passed Finalize, and has not called Init again. */
  boolean isFinalized();

  /** Waits until all ranks end. A JVM that exits without it has the site's launcher end the job. */
  void leave();
}
