package dev.huddlempi.trace.tool;

import java.nio.file.Path;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.RollCycles;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;

/** Opens a journal's Chronicle Queue. Its clock is fixed, so it never rolls to a second file. */
final class JournalQueue {
  /** The file grows by this much, so a short run gives a small one. */
  static final int BLOCK_BYTES = 1 << 20;

  /** Chronicle indexes the square of this many excerpts, which is room for some terabytes. */
  private static final int INDEX_COUNT = 1024;

  static {
    System.setProperty("chronicle.analytics.disable", "true");
    System.setProperty("chronicle.announcer.disable", "true");
    System.setProperty("chronicle.disk.monitor.disable", "true");
    System.setProperty("disable.resource.warning", "true");
  }

  private JournalQueue() {}

  static ChronicleQueue open(Path directory, boolean readOnly) {
    return SingleChronicleQueueBuilder.binary(directory)
        .rollCycle(RollCycles.FAST_DAILY)
        .timeProvider(() -> 0)
        .blockSize(BLOCK_BYTES)
        .indexCount(INDEX_COUNT)
        .readOnly(readOnly)
        .build();
  }
}
