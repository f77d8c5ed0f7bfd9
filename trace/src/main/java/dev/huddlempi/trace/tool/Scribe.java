package dev.huddlempi.trace.tool;

import dev.huddlempi.agrona.DirectBuffer;
import dev.huddlempi.agrona.concurrent.MessageHandler;
import dev.huddlempi.agrona.concurrent.ringbuffer.RingBuffer;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.EventBytes;
import dev.huddlempi.trace.Journal;
import dev.huddlempi.trace.Kind;
import dev.huddlempi.trace.Site;
import dev.huddlempi.trace.TraceRing;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptAppender;

/** Drains the ranks' rings into the journal, until the launcher says how the job has ended. */
final class Scribe {
  private static final long IDLE_MILLIS = 50;
  private static final int BATCH_BYTES = 32 * 1024;
  private static final int EVENTS_PER_READ = 256;
  private static final int MOST_REPORT_CHARS = 32 * 1024;

  /** Chronicle maps its file, so a full disk would be a crash. */
  private static final long LEAST_ROOM_BYTES = 8L * Queues.BLOCK_BYTES;

  private final Journal journal;
  private final SourceLines sources;
  private final List<RingBuffer> rings = new ArrayList<>();
  private long unchecked = Queues.BLOCK_BYTES;

  Scribe(Journal journal, Path job, SourceLines sources) throws IOException {
    this.journal = journal;
    this.sources = sources;
    TraceRing.createAll(job, journal.ranks());
    for (int rank = 0; rank < journal.ranks(); rank++) {
      rings.add(TraceRing.map(job, rank));
    }
  }

  void run(long origin) throws IOException, InterruptedException, LaunchException {
    Tool.outliveSignals();
    CompletableFuture<Optional<JournalReader.Ending>> ending =
        CompletableFuture.supplyAsync(() -> awaitEnding(origin));
    checkRoom();
    try (Closeable claim = journal.claim();
        ChronicleQueue queue = Queues.open(journal.directory(), false);
        ExcerptAppender appender = queue.createAppender()) {
      Tool.sayReady("");
      Batch batch = new Batch();
      boolean ended;
      boolean behind;
      do {
        ended = ending.isDone();
        behind = drain(batch, appender);
        if (!behind && !ended) {
          Thread.sleep(IDLE_MILLIS);
        }
      } while (behind || !ended);
      ending.join().ifPresent(end -> append(end, batch, appender));
    }
  }

  /** Empty if the launcher was stopped or killed. */
  private static Optional<JournalReader.Ending> awaitEnding(long origin) {
    try (ObjectInputStream input = new ObjectInputStream(System.in)) {
      long nanos = System.nanoTime();
      int status = input.readInt();
      String report = (String) input.readObject();
      List<Integer> cycle = Arrays.stream((int[]) input.readObject()).boxed().toList();
      return Optional.of(new JournalReader.Ending(nanos - origin, status, report, cycle));
    } catch (IOException | ClassNotFoundException none) {
      return Optional.empty();
    }
  }

  /** Writes a batch for each rank that has events, and returns whether any has more. */
  private boolean drain(Batch batch, ExcerptAppender appender) throws IOException {
    boolean behind = false;
    MessageHandler copier =
        (type, buffer, index, length) ->
            copy(Kind.of(type - 1), buffer, index, length, batch.events);
    for (int rank = 0; rank < rings.size(); rank++) {
      RingBuffer ring = rings.get(rank);
      batch.begin(rank);
      int events = 0;
      // A read stops at the ring's wrap, so only one that does not move shows its end.
      for (long before = -1;
          batch.events.length() < BATCH_BYTES && ring.consumerPosition() != before; ) {
        before = ring.consumerPosition();
        events += ring.read(copier, EVENTS_PER_READ);
      }
      if (events > 0) {
        behind |= batch.events.length() >= BATCH_BYTES;
        unchecked += batch.events.length();
        checkRoom();
        batch.appendTo(appender);
      }
    }
    return behind;
  }

  private void checkRoom() throws IOException {
    if (unchecked >= Queues.BLOCK_BYTES) {
      unchecked = 0;
      if (journal.directory().toFile().getUsableSpace() < LEAST_ROOM_BYTES) {
        throw new IOException("its disk is full");
      }
    }
  }

  private void copy(Kind kind, DirectBuffer ring, int index, int length, EventBytes batch) {
    EventBytes target = kind == Kind.SITE ? new EventBytes() : batch;
    int start = target.extend(length);
    ring.getBytes(index, target.array(), start, length);
    if (kind == Kind.SITE) {
      long[] numbers = new long[kind.numbers];
      String[] texts = new String[kind.texts];
      target.next(numbers, texts);
      Site site = Calls.site(numbers, texts);
      batch.add(kind, numbers, site.call(), site.className(), site.file(), sources.text(site));
    }
  }

  private static void append(JournalReader.Ending ending, Batch batch, ExcerptAppender appender) {
    batch.begin(Batch.LAUNCHER);
    for (int rank : ending.cycle()) {
      batch.events.add(Kind.CYCLE, new long[] {rank});
    }
    String report =
        ending.report().substring(0, Math.min(ending.report().length(), MOST_REPORT_CHARS));
    batch.events.add(Kind.END, new long[] {ending.nanos(), ending.status()}, report);
    batch.appendTo(appender);
  }
}
