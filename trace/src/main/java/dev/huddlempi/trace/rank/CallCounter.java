package dev.huddlempi.trace.rank;

import dev.huddlempi.trace.format.CallNames;
import dev.huddlempi.trace.format.CountsFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts a rank's calls and their bytes. A call counts from its start, since it may never end. */
final class CallCounter {
  private final @Nullable CountsFile file;
  private final int rank;
  private final Map<String, Entry> entries = new HashMap<>();

  private record Entry(String name, int position, boolean isDataCollective) {}

  /** Without a file, nothing is counted. */
  CallCounter(@Nullable CountsFile file, int rank) {
    this.file = file;
    this.rank = rank;
  }

  private synchronized @Nullable Entry countCall(String name) {
    if (file == null || name.isEmpty()) {
      return null;
    }
    Entry entry = entries.get(name);
    if (entry == null) {
      int position = file.addEntry(rank, entries.size(), name);
      entry = new Entry(name, position, CallNames.isDataCollective(name));
      entries.put(name, entry);
    }
    file.add(entry.position, 1, 0);
    return entry;
  }

  private synchronized void add(Entry entry, long calls, long bytes) {
    Objects.requireNonNull(file).add(entry.position, calls, bytes);
  }

  /** The outermost call that one thread is in. */
  final class Call {
    private @Nullable Entry entry;
    private long bytes;

    /** A call with an empty name is not counted. */
    void begin(String name) {
      entry = countCall(name);
      bytes = 0;
    }

    void end() {
      entry = null;
    }

    void moved(long more) {
      if (entry != null) {
        bytes += more;
        add(entry, 0, more);
      }
    }

    /** Leaves out the collectives that Huddle runs for itself, as in a split or a fence. */
    void enteredCollective(long size) {
      if (entry != null && (entry.isDataCollective || entry.name.startsWith("start"))) {
        moved(size);
      }
    }

    /** In Huddle's own API, only its result tells which form of a call the program has made. */
    void returns(Object result) {
      String type = result.getClass().getSimpleName();
      if (entry == null || !(type.equals("Request") || type.equals("Plan"))) {
        return;
      }
      long counted = bytes;
      add(entry, -1, -counted);
      begin(
          type.equals("Plan")
              ? CallNames.persistent(entry.name)
              : CallNames.nonblocking(entry.name));
      moved(counted);
    }
  }
}
