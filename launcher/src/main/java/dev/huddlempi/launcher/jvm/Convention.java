package dev.huddlempi.launcher.jvm;

import java.util.ArrayList;
import java.util.List;

/** Whether a program expects to be started and ended as in standard MPI, or as in MPJ Express. */
public enum Convention {
  STANDARD,
  MPJ;

  /** The arguments of {@code main}. MPJ Express puts the rank, the size and its device first. */
  public List<String> arguments(int rank, int size, List<String> given) {
    if (this != MPJ) {
      return given;
    }
    List<String> all = new ArrayList<>(List.of("" + rank, "" + size, "smpdev"));
    all.addAll(given);
    return all;
  }

  /** Whether ending without Finalize deserves a warning. */
  public boolean expectsFinalize() {
    return this != MPJ;
  }

  /** MPJ Express runs its ranks as threads, so {@code System.exit} in one ends them all. */
  public boolean exitEndsJob() {
    return this == MPJ;
  }
}
