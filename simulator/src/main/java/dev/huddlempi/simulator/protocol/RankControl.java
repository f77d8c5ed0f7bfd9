package dev.huddlempi.simulator.protocol;

import dev.huddlempi.launcher.rank.RankProcess;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The control file of the job in which this JVM is a rank, and that rank's number. */
public final class RankControl {
  public static final int RANK = RankProcess.current().orElseThrow().rank();
  public static final ControlFile FILE = open();

  private static final byte[] NO_BYTES = {};

  private RankControl() {}

  private static ControlFile open() {
    try {
      return new ControlFile(RankProcess.current().orElseThrow().directory().orElseThrow());
    } catch (IOException e) {
      throw new UncheckedIOException("rank " + RANK + " cannot reach its scheduler", e);
    }
  }

  public static void tell(Event.Type type, long... words) {
    tell(type, NO_BYTES, words);
  }

  public static void tell(Event.Type type, byte[] bytes, long... words) {
    FILE.write(new Event(type, RANK, words, bytes));
  }
}
