package dev.huddlempi.simulator.protocol;

import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.RankState;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * The memory that the ranks of a scheduled job share with their coordinator, in longs.
 *
 * <pre>
 *  0     1      16     17     32     48
 *  | run | mode | lock | tail | head | slot per rank ... | ring of events ... |
 *
 *  slot: | mail | idle | due | number | option | polls | asleep | ... | deliveries ... |
 * </pre>
 *
 * Whoever gives a rank something to do, such as a frame or a decision, then adds 1 to its {@code
 * mail}. A rank that can do nothing stores in {@code idle} the mail that it had seen before it last
 * looked for work. So once the two words are equal for every rank, no rank can go on.
 *
 * <p>The coordinator writes {@code run}, {@code mode}, {@code head} and the words from {@code due}
 * to {@code polls} of a slot, which are a decision. That applies once the rank has seen the mail in
 * {@code due}. Ranks write events under {@code lock}, and store {@code tail} last. All but the
 * events are volatile.
 *
 * <p>In a simulation, {@code number} counts the deliveries. A rank sets {@code asleep} and then
 * reads its mail again; the coordinator clears that word and then wakes the rank.
 *
 * <p>Agrona's rings cannot serve, because a launcher may lack the flag that Agrona needs.
 */
public final class ControlFile {
  private static final String FILE_NAME = "schedule";
  private static final VarHandle LONGS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private static final int RUN = 0;
  private static final int MODE = 1;
  private static final int LOCK = 16;
  private static final int TAIL = 17;
  private static final int HEAD = 32;
  private static final int SLOTS = 48;

  private static final int RING_WORDS = 1 << 16;

  private static final int MAIL = 0;
  private static final int IDLE = 1;
  private static final int DUE = 2;
  private static final int NUMBER = 3;
  private static final int OPTION = 4;
  private static final int POLLS = 5;

  private static final int ASLEEP = 6;
  private static final int DELIVERIES = 16;

  public static final int DELIVERIES_PER_TURN = 256;
  private static final int SLOT_WORDS = DELIVERIES + 2 * DELIVERIES_PER_TURN;
  private static final Mode[] MODES = Mode.values();

  private static final long BUSY = -1;
  private static final long DONE = Long.MAX_VALUE;

  /** The most words or bytes that an event may have. */
  public static final int EVENT_LIMIT = RING_WORDS / 4;

  private final ByteBuffer memory;
  private final LongBuffer ring;
  private final int ranks;

  /**
   * The coordinator's answer to one choice.
   *
   * @param polls how many more repeated polls may fail without asking, if nothing else happens
   */
  public record Decision(long number, int option, long polls) {}

  public ControlFile(Path jobDirectory) throws IOException {
    try (RandomAccessFile file =
        new RandomAccessFile(jobDirectory.resolve(FILE_NAME).toFile(), "rw")) {
      // A pending interrupt would close the channel.
      boolean interrupted = Thread.interrupted();
      memory = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    LongBuffer words = memory.order(ByteOrder.nativeOrder()).asLongBuffer();
    ring = words.slice(words.capacity() - RING_WORDS, RING_WORDS);
    ranks = (words.capacity() - RING_WORDS - SLOTS) / SLOT_WORDS;
  }

  /** Writes the whole file, since a full disk would otherwise show only as a fault on a page. */
  public static ControlFile create(Path jobDirectory, int ranks) throws IOException {
    Files.write(
        JobDirectory.createPrivateFile(jobDirectory.resolve(FILE_NAME)),
        new byte[(SLOTS + ranks * SLOT_WORDS + RING_WORDS) * Long.BYTES]);
    return new ControlFile(jobDirectory);
  }

  public int ranks() {
    return ranks;
  }

  /** The number of the current run, from 1. */
  public long run() {
    return get(RUN);
  }

  public Mode mode() {
    return MODES[(int) get(MODE)];
  }

  public void setMode(Mode mode) {
    set(MODE, mode.ordinal());
  }

  /** Starts a run. No rank may be in one. */
  public void beginRun(Mode mode) {
    for (int rank = 0; rank < ranks; rank++) {
      set(slot(rank) + IDLE, BUSY);
      set(slot(rank) + DUE, 0);
    }
    setMode(mode);
    set(RUN, run() + 1);
  }

  public long mail(int rank) {
    return get(slot(rank) + MAIL);
  }

  public void addMail(int rank) {
    LONGS.getAndAdd(memory, (slot(rank) + MAIL) * Long.BYTES, 1L);
  }

  public void setIdle(int rank, long mailSeen) {
    set(slot(rank) + IDLE, mailSeen);
  }

  /** The rank takes no further part in this run. The others may be waiting for just that. */
  public void setDone(int rank) {
    for (int other = 0; other < ranks; other++) {
      addMail(other);
    }
    setIdle(rank, DONE);
  }

  public boolean isDone(int rank) {
    return get(slot(rank) + IDLE) == DONE;
  }

  /** Whether a rank can do nothing until it gets mail. */
  public boolean isWaiting(int rank) {
    return get(slot(rank) + IDLE) == mail(rank);
  }

  /** Whether no rank can go on without a decision. All {@code idle} words are read first. */
  public boolean isQuiescent() {
    long[] idle = new long[ranks];
    for (int rank = 0; rank < ranks; rank++) {
      idle[rank] = get(slot(rank) + IDLE);
    }
    for (int rank = 0; rank < ranks; rank++) {
      if (idle[rank] < mail(rank)) {
        return false;
      }
    }
    return true;
  }

  /** The job must be quiescent. */
  public void decide(int rank, Decision decision) {
    set(slot(rank) + NUMBER, decision.number);
    set(slot(rank) + OPTION, decision.option);
    set(slot(rank) + POLLS, decision.polls);
    set(slot(rank) + DUE, mail(rank) + 1);
    addMail(rank);
  }

  public boolean hasDecision(int rank, long mailSeen) {
    long due = get(slot(rank) + DUE);
    return due != 0 && due <= mailSeen;
  }

  public Decision takeDecision(int rank) {
    int slot = slot(rank);
    set(slot + DUE, 0);
    return new Decision(get(slot + NUMBER), (int) get(slot + OPTION), get(slot + POLLS));
  }

  /** The job must be quiescent. The rank gets its deliveries with {@link #deliver}. */
  public void putDelivery(int rank, int index, Delivery delivery) {
    int at = slot(rank) + DELIVERIES + 2 * index;
    set(
        at,
        (long) delivery.id() << Integer.SIZE
            | (long) delivery.from() << Byte.SIZE
            | delivery.kind().ordinal());
    set(at + 1, Double.doubleToLongBits(delivery.time()));
  }

  public void deliver(int rank, int count) {
    decide(rank, new Decision(count, 0, 0));
  }

  /** Adds the rank's new deliveries to a queue, if it has any. */
  public void takeDeliveries(int rank, long mailSeen, Queue<Delivery> queue) {
    long count = hasDecision(rank, mailSeen) ? takeDecision(rank).number : 0;
    for (int at = slot(rank) + DELIVERIES; count > 0; at += 2, count--) {
      long word = get(at);
      queue.add(
          new Delivery(
              Delivery.Kind.values()[(byte) word],
              (int) word >>> Byte.SIZE,
              (int) (word >>> Integer.SIZE),
              Double.longBitsToDouble(get(at + 1))));
    }
  }

  /** Asks the coordinator to wake the rank. Returns false if mail has come meanwhile. */
  public boolean fallAsleep(int rank, long mailSeen) {
    set(slot(rank) + ASLEEP, 1);
    return mail(rank) == mailSeen;
  }

  /** Each rank is passed once for each time that it has fallen asleep. */
  public void forEachSleeperWithMail(IntConsumer waker) {
    for (int rank = 0; rank < ranks; rank++) {
      int slot = slot(rank);
      if (get(slot + ASLEEP) != 0 && get(slot + IDLE) < get(slot + MAIL)) {
        set(slot + ASLEEP, 0);
        waker.accept(rank);
      }
    }
  }

  /** A rank that has ended before Init has no scheduler that would say so. */
  public void noteRanksWithoutMpi(JobSegment segment) {
    for (int rank = 0; rank < ranks; rank++) {
      if (segment.isGone(rank) && segment.state(rank) == RankState.STARTING && !isDone(rank)) {
        setDone(rank);
      }
    }
  }

  /** Adds an event, after waiting for room. Once the run is not scheduled, nobody reads it. */
  public void write(Event event) {
    long[] words = event.encode();
    Pause pause = new Pause();
    while (mode().isScheduled()) {
      if (LONGS.compareAndSet(memory, LOCK * Long.BYTES, 0L, 1L)) {
        boolean written = tryAppend(words);
        set(LOCK, 0);
        if (written) {
          return;
        }
      }
      pause.run();
    }
  }

  private boolean tryAppend(long[] words) {
    long tail = get(TAIL);
    if (tail + 1 + words.length - get(HEAD) > RING_WORDS) {
      return false;
    }
    ring.put(place(tail++), words.length);
    for (long word : words) {
      ring.put(place(tail++), word);
    }
    set(TAIL, tail);
    return true;
  }

  /** Reads the events that are waiting, in the order of their writing. Returns whether any were. */
  public boolean read(Consumer<Event> reader) {
    long head = get(HEAD);
    long tail = get(TAIL);
    boolean any = head < tail;
    while (head < tail) {
      long[] words = new long[(int) ring.get(place(head++))];
      for (int i = 0; i < words.length; i++) {
        words[i] = ring.get(place(head++));
      }
      set(HEAD, head);
      reader.accept(Event.decode(words));
    }
    return any;
  }

  private static int place(long position) {
    return (int) position & (RING_WORDS - 1);
  }

  private static int slot(int rank) {
    return SLOTS + rank * SLOT_WORDS;
  }

  private long get(int word) {
    return (long) LONGS.getVolatile(memory, word * Long.BYTES);
  }

  private void set(int word, long value) {
    LONGS.setVolatile(memory, word * Long.BYTES, value);
  }
}
