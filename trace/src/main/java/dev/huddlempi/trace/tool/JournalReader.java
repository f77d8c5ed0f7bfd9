package dev.huddlempi.trace.tool;

import dev.huddlempi.agrona.IoUtil;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.Journal;
import dev.huddlempi.trace.Kind;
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

/** Reads a journal's events as far as they go, and changes none of its files. */
final class JournalReader {
  private final Batch.Listener listener;
  private final List<Integer> cycle = new ArrayList<>();
  private Optional<Ending> ending = Optional.empty();
  private long events;

  /**
   * How the job ended.
   *
   * @param cycle in a deadlock, ranks that each wait for the next
   */
  record Ending(long nanos, int status, String report, List<Integer> cycle) {}

  private JournalReader(Batch.Listener listener) {
    this.listener = listener;
  }

  static void checkQueue(Journal journal) throws LaunchException {
    if (!Files.isRegularFile(journal.directory().resolve(Journal.QUEUE_FILE))) {
      throw new LaunchException(
          "the journal in "
              + journal.directory()
              + " has no events: "
              + Journal.QUEUE_FILE
              + " is missing");
    }
  }

  /** Tells the ranks' events. A journal without an ending is noted on standard error. */
  static Optional<Ending> read(Journal journal, Batch.Listener listener)
      throws IOException, LaunchException {
    checkQueue(journal);
    JournalReader reader = new JournalReader(listener);
    Path queue = journal.directory().resolve(Journal.QUEUE_FILE);
    if (Files.size(queue) % Queues.BLOCK_BYTES == Queues.BLOCK_BYTES / 4) {
      reader.read(journal.directory());
    } else {
      reader.readCut(queue);
    }
    if (reader.events == 0) {
      throw new LaunchException(
          "the journal in "
              + journal.directory()
              + " has no event that can be read: it is damaged, or its job has made no call yet");
    }
    if (reader.ending.isEmpty()) {
      System.err.println(
          "huddle: the journal in "
              + journal.directory()
              + " has no end: its job still runs or was stopped, or the file"
              + " is cut off. It was read up to there, "
              + reader.events
              + " events.");
    }
    return reader.ending;
  }

  /** Chronicle maps whole blocks with a quarter more, so it gets a copy that is padded to that. */
  private void readCut(Path queue) throws IOException {
    Path scratch = Files.createTempDirectory("huddle-journal-");
    try {
      File copy = Files.copy(queue, scratch.resolve(Journal.QUEUE_FILE)).toFile();
      copy.setWritable(true);
      try (RandomAccessFile file = new RandomAccessFile(copy, "rw")) {
        file.setLength((file.length() / Queues.BLOCK_BYTES + 2) * Queues.BLOCK_BYTES);
      }
      read(scratch);
    } finally {
      IoUtil.delete(scratch.toFile(), true);
    }
  }

  private void read(Path directory) throws IOException {
    Batch batch = new Batch();
    ExcerptTailer tailer;
    try {
      tailer = Queues.open(directory, true).createTailer();
    } catch (Exception damaged) {
      // Chronicle also throws checked exceptions that it does not declare.
      return;
    }
    try (ChronicleQueue queue = tailer.queue()) {
      while (readsNext(batch, tailer)) {
        batch.tell(this::on);
      }
    }
  }

  private static boolean readsNext(Batch batch, ExcerptTailer tailer) {
    try {
      return batch.readFrom(tailer);
    } catch (Exception damaged) {
      return false;
    }
  }

  private void on(int rank, Kind kind, long[] numbers, String[] texts) throws IOException {
    events++;
    switch (kind) {
      case CYCLE -> cycle.add((int) numbers[0]);
      case END -> ending = Optional.of(new Ending(numbers[0], (int) numbers[1], texts[0], cycle));
      default -> listener.on(rank, kind, numbers, texts);
    }
  }
}
