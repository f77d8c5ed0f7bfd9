package dev.huddlempi.launcher.jvm;

import java.util.ArrayList;
import java.util.List;

/** What a program expects of whoever starts it. */
public enum Convention {
  STANDARD,
  MPJ;

  /** What {@code main} gets. MPJ Express puts the rank, the size and its device first. */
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
