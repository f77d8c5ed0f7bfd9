package dev.huddlempi.launcher;

import java.io.IOException;
import java.nio.file.Path;

/** Code in the launcher's JVM that works with a job's ranks, though not with those they spawn. */
public interface Companion {
  Companion NONE = new Companion() {};

  /** Comes before any rank starts. What it puts in the job's directory goes when the job ends. */
  default void prepare(Path directory, int ranks) throws IOException {}

  /** Hears what the launcher has to say at the job's end, and returns whether that is printed. */
  default boolean hear(String report) {
    return true;
  }
}
