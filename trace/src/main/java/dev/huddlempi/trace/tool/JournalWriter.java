package dev.huddlempi.trace.tool;

import dev.huddlempi.agrona.DirectBuffer;
import dev.huddlempi.agrona.concurrent.MessageHandler;
import dev.huddlempi.agrona.concurrent.ringbuffer.RingBuffer;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventBuffer;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.JobEnd;
import dev.huddlempi.trace.format.Journal;
import dev.huddlempi.trace.format.TraceRing;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptAppender;

/** Drains the ranks' rings into the journal, until the launcher says how the job has ended. */
final class JournalWriter {
  private static final long IDLE_MILLIS = 50;
  private static final int BATCH_BYTES = 32 * 1024;
  private static final int EVENTS_PER_READ = 256;
  private static final int MAX_REPORT_CHARS = 32 * 1024;

  /** The least free space to go on with. Chronicle maps its file, so a full disk crashes it. */
  private static final long MIN_FREE_BYTES = 8L * JournalQueue.BLOCK_BYTES;

  private final Journal journal;
  private final SourceLines sources;
  private final List<RingBuffer> rings = new ArrayList<>();
  private long bytesSinceDiskCheck = JournalQueue.BLOCK_BYTES;

  JournalWriter(Journal journal, Path job, SourceLines sources) throws IOException {
    this.journal = journal;
    this.sources = sources;
    TraceRing.createAll(job, journal.ranks());
    for (int rank = 0; rank < journal.ranks(); rank++) {
      rings.add(TraceRing.map(job, rank));
    }
  }

  void run() throws IOException, InterruptedException, LaunchException {
    ToolMain.delayShutdown();
    CompletableFuture<Optional<JobEnd>> jobEnd =
        CompletableFuture.supplyAsync(JournalWriter::awaitJobEnd);
    checkDiskSpace();
    try (Closeable lock = journal.lock();
        ChronicleQueue queue = JournalQueue.open(journal.directory(), false);
        ExcerptAppender appender = queue.createAppender()) {
      ToolMain.signalReady("");
      EventBatch batch = new EventBatch();
      boolean ended;
      boolean hasMore;
      do {
        ended = jobEnd.isDone();
        hasMore = drain(batch, appender);
        if (!hasMore && !ended) {
          Thread.sleep(IDLE_MILLIS);
        }
      } while (hasMore || !ended);
      jobEnd.join().ifPresent(end -> append(end, batch, appender));
    }
  }

  /** Waits for the launcher to send the job's end. Empty if the launcher was stopped or killed. */
  private static Optional<JobEnd> awaitJobEnd() {
    try (ObjectInputStream input = new ObjectInputStream(System.in)) {
      return Optional.of((JobEnd) input.readObject());
    } catch (IOException | ClassNotFoundException none) {
      return Optional.empty();
    }
  }

  /** Writes a batch for each rank that has events, and returns whether any has more. */
  private boolean drain(EventBatch batch, ExcerptAppender appender) throws IOException {
    boolean hasMore = false;
    MessageHandler copier =
        (type, buffer, index, length) ->
            copy(EventKind.of(type - 1), buffer, index, length, batch.events);
    for (int rank = 0; rank < rings.size(); rank++) {
      RingBuffer ring = rings.get(rank);
      batch.begin(rank);
      int events = 0;
      // A read stops where the ring wraps, so the ring is empty only if a read does not advance.
      for (long before = -1;
          batch.events.length() < BATCH_BYTES && ring.consumerPosition() != before; ) {
        before = ring.consumerPosition();
        events += ring.read(copier, EVENTS_PER_READ);
      }
      if (events > 0) {
        hasMore |= batch.events.length() >= BATCH_BYTES;
        bytesSinceDiskCheck += batch.events.length();
        checkDiskSpace();
        batch.appendTo(appender);
      }
    }
    return hasMore;
  }

  private void checkDiskSpace() throws IOException {
    if (bytesSinceDiskCheck >= JournalQueue.BLOCK_BYTES) {
      bytesSinceDiskCheck = 0;
      if (journal.directory().toFile().getUsableSpace() < MIN_FREE_BYTES) {
        throw new IOException("its disk is full");
      }
    }
  }

  /** Copies an event from a ring to the batch. A call site gets the text of its line on the way. */
  private void copy(EventKind kind, DirectBuffer ring, int index, int length, EventBuffer batch) {
    EventBuffer target = kind == EventKind.SITE ? new EventBuffer() : batch;
    int start = target.extend(length);
    ring.getBytes(index, target.array(), start, length);
    if (kind == EventKind.SITE) {
      long[] numbers = new long[kind.numbers];
      String[] texts = new String[kind.texts];
      target.next(numbers, texts);
      CallSite site = CallSite.ofEvent(numbers, texts);
      batch.add(kind, numbers, site.call(), site.className(), site.file(), sources.text(site));
    }
  }

  private static void append(JobEnd jobEnd, EventBatch batch, ExcerptAppender appender) {
    batch.begin(EventBatch.LAUNCHER);
    for (int rank : jobEnd.cycle()) {
      batch.events.add(EventKind.CYCLE, new long[] {rank});
    }
    String report =
        jobEnd.report().substring(0, Math.min(jobEnd.report().length(), MAX_REPORT_CHARS));
    batch.events.add(EventKind.END, new long[] {jobEnd.nanos(), jobEnd.status()}, report);
    batch.appendTo(appender);
  }
}
