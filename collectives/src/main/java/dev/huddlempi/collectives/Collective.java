package dev.huddlempi.collectives;

import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.collectives.shm.StagingArea;

/**
 * One call of a collective, with its arguments and its choice of algorithms. It is a class and not
 * a pair of lambdas, because C1 code creates each capturing lambda through a call into the JVM.
 */
public abstract class Collective {
  private final long signature;

  /** Whether a blocking call is faster through shared memory. It is the same on all ranks. */
  final boolean prefersShm;

  Collective(long signature, boolean prefersShm) {
    this.signature = signature;
    this.prefersShm = prefersShm;
  }

  public final long signature() {
    return signature;
  }

  abstract void onMessages(Steps steps);

  /** Replaces {@link #onMessages} if {@link #prefersShm} is set and the team has a staging area. */
  void onShm(StagingArea area) {
    throw new UnsupportedOperationException();
  }
}
