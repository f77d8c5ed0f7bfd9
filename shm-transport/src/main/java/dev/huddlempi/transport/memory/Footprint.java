package dev.huddlempi.transport.memory;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory that a region covers, to tell whether two regions share a byte. */
public final class Footprint {
  /** Of more runs than this, only the first are looked at. */
  private static final int MOST_RUNS = 4096;

  static final Footprint UNKNOWN = new Footprint(null, 0, Layout.run(0));

  private final @Nullable Object base;
  private final long origin;
  private final Layout layout;

  /** Bytes from {@code low} up to, and without, {@code high}. */
  public record Run(long low, long high) {}

  Footprint(@Nullable Object base, long origin, Layout layout) {
    this.base = base;
    this.origin = origin;
    this.layout = layout;
  }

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

  public boolean overlaps(Footprint other) {
    if (base != other.base
        || origin + layout.high() <= other.origin + other.layout.low()
        || other.origin + other.layout.high() <= origin + layout.low()) {
      return false;
    }
    List<Run> mine = runs(origin, layout, layout.bytes());
    List<Run> theirs = runs(other.origin, other.layout, other.layout.bytes());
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
