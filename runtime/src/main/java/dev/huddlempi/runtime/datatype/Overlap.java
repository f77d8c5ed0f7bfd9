package dev.huddlempi.runtime.datatype;

import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Tells whether two regions share a byte. */
public final class Overlap {
  /** Of more runs than this, only the first are looked at. */
  private static final int MOST_RUNS = 4096;

  /** Bytes from {@code low} up to, and without, {@code high}. */
  public record Run(long low, long high) {}

  private Overlap() {}

  /** The first runs of some packed bytes of a layout, in ascending order. */
  public static List<Run> runs(long origin, Layout layout, long bytes) {
    List<Run> runs = new ArrayList<>();
    layout.forEachRun(
        0,
        bytes,
        (offset, position, length) -> {
          if (runs.size() < MOST_RUNS) {
            runs.add(new Run(origin + offset, origin + offset + length));
          }
        });
    runs.sort(Comparator.comparingLong(Run::low));
    return runs;
  }

  public static boolean between(Region.Footprint one, Region.Footprint other) {
    if (one.base() != other.base()
        || one.origin() + one.layout().high() <= other.origin() + other.layout().low()
        || other.origin() + other.layout().high() <= one.origin() + one.layout().low()) {
      return false;
    }
    List<Run> mine = runs(one.origin(), one.layout(), one.layout().bytes());
    List<Run> theirs = runs(other.origin(), other.layout(), other.layout().bytes());
    int i = 0;
    int j = 0;
    while (i < mine.size() && j < theirs.size()) {
      if (mine.get(i).high <= theirs.get(j).low) {
        i++;
      } else if (theirs.get(j).high <= mine.get(i).low) {
        j++;
      } else {
        return true;
      }
    }
    return false;
  }
}
