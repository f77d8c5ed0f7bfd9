package dev.huddlempi.launcher.output;

import dev.huddlempi.launcher.output.StandardStream.ReaderGoneException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A stream or file that is shared by writers whose lines must not mix. It is not thread-safe, and
 * measures time in the ticks of its {@link OutputMerger}.
 *
 * <p>A writer may leave a line open: to show a prompt or a progress bar, or because the line is too
 * long to hold. Other lines then queue for its end, but not for ever, since that may depend on
 * them. Before they go ahead the open line is ended; tags aside, that newline is the only byte ever
 * added.
 */
final class LineSink {
  /** How long lines queue behind an open one. */
  static final int PATIENCE_TICKS = 40;

  /** A full tick passes before a prompt shows, in which most lines are finished. */
  private static final int PROMPT_TICKS = 2;

  /** Other unfinished lines show after this much silence, when a cut has become unlikely. */
  private static final int SILENCE_TICKS = 20;

  /** A longer line is passed on in pieces. */
  private static final int MAX_LINE_BYTES = 1024 * 1024;

  private static final byte[] NEWLINE = {'\n'};

  private final String name;
  private final OutputStream stream;
  private final Deque<Piece> queue = new ArrayDeque<>();
  private final Set<Writer> holding = new LinkedHashSet<>();

  private @Nullable Writer inMidLine;
  private int queuedTicks;
  private int silentTicks;
  private @Nullable IOException failure;

  @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
  private record Piece(Writer writer, byte[] bytes) {}

  /** {@code name} is what a message calls the stream. */
  LineSink(String name, OutputStream stream) {
    this.name = name;
    this.stream = new BufferedOutputStream(stream);
  }

  /** One source of lines. */
  final class Writer {
    private final byte[] tag;
    private final @Nullable DateTimeFormatter clock;
    private final boolean mayPrompt;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private int heldTicks;

    /** Whether the held text has a carriage return, as a progress bar does. */
    private boolean redraws;

    private long queuedBytes;

    /** False once its open line has been cut, or can no longer be finished. */
    private boolean worthWaitingFor = true;

    private boolean finished;

    /** Each of its lines starts with the time, if that is asked for, and the tag. */
    Writer(String tag, boolean timestamps, boolean mayPrompt) {
      this.tag = tag.getBytes(Charset.defaultCharset());
      clock = timestamps ? DateTimeFormatter.ofPattern("'['yyyy-MM-dd HH:mm:ss.SSS'] '") : null;
      this.mayPrompt = mayPrompt;
    }

    LineSink sink() {
      return LineSink.this;
    }

    /** What waits behind another writer's open line. */
    long queuedBytes() {
      return queuedBytes;
    }

    void write(byte[] bytes, int from, int to) {
      int end = to;
      boolean returns = false;
      while (end > from && bytes[end - 1] != '\n') {
        returns |= bytes[--end] == '\r';
      }
      if (end > from && held.size() == 0) {
        submit(this, Arrays.copyOfRange(bytes, from, end));
      } else if (end > from) {
        held.write(bytes, from, end - from);
        submitHeld();
      }
      if (end < to) {
        held.write(bytes, end, to - end);
        holding.add(this);
        redraws |= returns;
        if (held.size() >= MAX_LINE_BYTES) {
          submitHeld();
        }
      }
    }

    /** Passes on the rest, and tells the others not to wait for a newline. */
    void finish() {
      finished = true;
      submitHeld();
      dispatch();
    }

    private void submitHeld() {
      if (holding.remove(this)) {
        submit(this, held.toByteArray());
        held.reset();
        heldTicks = 0;
        redraws = false;
      }
    }

    private boolean isHeldTooLong() {
      if (mayPrompt || redraws || inMidLine == this) {
        return heldTicks >= PROMPT_TICKS;
      }
      return inMidLine == null && Math.min(heldTicks, silentTicks) >= SILENCE_TICKS;
    }
  }

  /** Shows unfinished lines that are old enough, and cuts one that holds up others too long. */
  void tick() {
    silentTicks++;
    List<Writer> writers = new ArrayList<>(holding);
    for (Writer writer : writers) {
      writer.heldTicks++;
      if (writer.isHeldTooLong()) {
        writer.submitHeld();
      }
    }
    if (inMidLine != null && !queue.isEmpty() && ++queuedTicks >= PATIENCE_TICKS) {
      inMidLine.worthWaitingFor = false;
      dispatch();
    }
    flush();
  }

  private void submit(Writer writer, byte[] bytes) {
    if (inMidLine == writer && writer.queuedBytes == 0) {
      emit(writer, bytes);
    } else {
      writer.queuedBytes += bytes.length;
      queue.add(new Piece(writer, bytes));
    }
    dispatch();
  }

  private void dispatch() {
    for (Piece next = takeNext(); next != null; next = takeNext()) {
      next.writer.queuedBytes -= next.bytes.length;
      emit(next.writer, next.bytes);
    }
  }

  /** The rest of an open line comes before older pieces. */
  private @Nullable Piece takeNext() {
    Writer owner = inMidLine;
    if (owner == null) {
      return queue.poll();
    }
    if (owner.queuedBytes > 0) {
      for (var pieces = queue.iterator(); pieces.hasNext(); ) {
        Piece piece = pieces.next();
        if (piece.writer == owner) {
          pieces.remove();
          return piece;
        }
      }
    }
    return owner.worthWaitingFor && !owner.finished ? null : queue.poll();
  }

  private void emit(Writer writer, byte[] bytes) {
    if (inMidLine != writer) {
      queuedTicks = 0;
      if (inMidLine != null) {
        send(NEWLINE, 0, 1);
      }
    }
    if (writer.tag.length == 0 && writer.clock == null) {
      send(bytes, 0, bytes.length);
    } else {
      sendTagged(writer, bytes);
    }
    silentTicks = 0;
    if (bytes[bytes.length - 1] == '\n') {
      inMidLine = null;
      writer.worthWaitingFor = true;
    } else {
      inMidLine = writer;
    }
  }

  private void sendTagged(Writer writer, byte[] bytes) {
    String time =
        writer.clock == null ? "" : writer.clock.format(LocalDateTime.now(ZoneId.systemDefault()));
    byte[] stamp = time.getBytes(Charset.defaultCharset());
    int start = 0;
    for (int end = 1; end <= bytes.length; end++) {
      if (end == bytes.length || bytes[end - 1] == '\n') {
        if (start > 0 || inMidLine != writer) {
          send(stamp, 0, stamp.length);
          send(writer.tag, 0, writer.tag.length);
        }
        send(bytes, start, end - start);
        start = end;
      }
    }
  }

  private void send(byte[] bytes, int offset, int length) {
    try {
      if (failure == null) {
        stream.write(bytes, offset, length);
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  void flush() {
    try {
      if (failure == null) {
        stream.flush();
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  void close() {
    try {
      stream.close();
    } catch (IOException e) {
      failure = failure == null ? e : failure;
    }
  }

  /** Whether output is being dropped. */
  boolean isBroken() {
    return failure != null;
  }

  /** Why output that somebody wanted was lost; null if none was. */
  @Nullable String loss() {
    return failure == null || failure instanceof ReaderGoneException
        ? null
        : "huddle: output was lost: cannot write to " + name + ": " + failure.getMessage();
  }
}
