package dev.huddlempi.trace.tool;

import dev.huddlempi.agrona.IoUtil;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.JobEnd;
import dev.huddlempi.trace.format.Journal;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptTailer;

/** Reads a journal's events up to its end or its first damage, and changes none of its files. */
final class JournalReader {
  private final EventBatch.Listener listener;
  private final List<Integer> cycle = new ArrayList<>();
  private Optional<JobEnd> jobEnd = Optional.empty();
  private long events;

  private JournalReader(EventBatch.Listener listener) {
    this.listener = listener;
  }

  static void checkQueue(Journal journal) throws LaunchException {
    if (!Files.isRegularFile(journal.directory().resolve(Journal.QUEUE_FILE))) {
      throw new LaunchException(
          "the journal in %s has no events: %s is missing"
              .formatted(journal.directory(), Journal.QUEUE_FILE));
    }
  }

  /** Passes the ranks' events to the listener, and warns if the journal has no end. */
  static Optional<JobEnd> read(Journal journal, EventBatch.Listener listener)
      throws IOException, LaunchException {
    checkQueue(journal);
    JournalReader reader = new JournalReader(listener);
    Path queue = journal.directory().resolve(Journal.QUEUE_FILE);
    if (Files.size(queue) % JournalQueue.BLOCK_BYTES == JournalQueue.BLOCK_BYTES / 4) {
      reader.read(journal.directory());
    } else {
      reader.readTruncated(queue);
    }
    if (reader.events == 0) {
      throw new LaunchException(
          "the journal in "
              + journal.directory()
              + " has no event that can be read: it is damaged, or its job has made no call yet");
    }
    if (reader.jobEnd.isEmpty()) {
      System.err.println(
          "huddle: the journal in %s has no end: its job still runs or was stopped, or the file is cut off. It was read up to there, %s events."
              .formatted(journal.directory(), reader.events));
    }
    return reader.jobEnd;
  }

  /**
   * Reads a padded copy of a truncated file. Chronicle maps whole blocks plus a quarter, and
   * reading past the end of a mapped file would crash.
   */
  private void readTruncated(Path queue) throws IOException {
    Path scratch = Files.createTempDirectory("huddle-journal-");
    try {
      File copy = Files.copy(queue, scratch.resolve(Journal.QUEUE_FILE)).toFile();
      copy.setWritable(true);
      try (RandomAccessFile file = new RandomAccessFile(copy, "rw")) {
        file.setLength((file.length() / JournalQueue.BLOCK_BYTES + 2) * JournalQueue.BLOCK_BYTES);
      }
      read(scratch);
    } finally {
      IoUtil.delete(scratch.toFile(), true);
    }
  }

  private void read(Path directory) throws IOException {
    EventBatch batch = new EventBatch();
    ExcerptTailer tailer;
    try {
      tailer = JournalQueue.open(directory, true).createTailer();
    } catch (Exception damaged) {
      // Chronicle also throws checked exceptions that it does not declare.
      return;
    }
    try (ChronicleQueue queue = tailer.queue()) {
      while (batch.readFrom(tailer)) {
        batch.forEach(this::on);
      }
    }
  }

  private void on(int rank, EventKind kind, long[] numbers, String[] texts) throws IOException {
    events++;
    switch (kind) {
      case CYCLE -> cycle.add((int) numbers[0]);
      case END -> jobEnd = Optional.of(new JobEnd(numbers[0], (int) numbers[1], texts[0], cycle));
      default -> listener.on(rank, kind, numbers, texts);
    }
  }
}
