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
 * long to hold. Other writers' lines then queue until it ends. They wait only for a limited time,
 * since the user may have to see them before that line can end. The open line is then ended with a
 * newline, which apart from tags is the only byte ever added.
 */
final class LineSink {
  /** How long lines queue behind an open one. */
  static final int MAX_WAIT_TICKS = 40;

  /** A prompt is shown after at least one full tick, in which most ordinary lines get finished. */
  private static final int PROMPT_TICKS = 2;

  /** Other partial lines are shown after this much silence, when no other line is likely. */
  private static final int SILENCE_TICKS = 20;

  /** A longer line is passed on in pieces. */
  private static final int MAX_LINE_BYTES = 1024 * 1024;

  private static final byte[] NEWLINE = {'\n'};

  private final String name;
  private final OutputStream stream;
  private final Deque<Piece> queue = new ArrayDeque<>();
  private final Set<Writer> withPartialLine = new LinkedHashSet<>();

  private @Nullable Writer openLineOwner;
  private int queuedTicks;
  private int silentTicks;
  private @Nullable IOException failure;

  @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
  private record Piece(Writer writer, byte[] bytes) {}

  /** {@code name} stands for the stream in error messages. */
  LineSink(String name, OutputStream stream) {
    this.name = name;
    this.stream = new BufferedOutputStream(stream);
  }

  /** One source of lines. */
  final class Writer {
    private final byte[] tag;
    private final @Nullable DateTimeFormatter clock;
    private final boolean mayPrompt;
    private final ByteArrayOutputStream partialLine = new ByteArrayOutputStream();
    private int partialLineTicks;

    /** Whether the partial line has a carriage return, as a progress bar does. */
    private boolean redraws;

    private long queuedBytes;

    /** False once this writer's open line has held up other writers for too long. */
    private boolean mayBlockOthers = true;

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

    /** How much of this writer's output waits behind another writer's open line. */
    long queuedBytes() {
      return queuedBytes;
    }

    void write(byte[] bytes, int from, int to) {
      int end = to;
      boolean returns = false;
      while (end > from && bytes[end - 1] != '\n') {
        returns |= bytes[--end] == '\r';
      }
      if (end > from && partialLine.size() == 0) {
        submit(this, Arrays.copyOfRange(bytes, from, end));
      } else if (end > from) {
        partialLine.write(bytes, from, end - from);
        submitPartialLine();
      }
      if (end < to) {
        partialLine.write(bytes, end, to - end);
        withPartialLine.add(this);
        redraws |= returns;
        if (partialLine.size() >= MAX_LINE_BYTES) {
          submitPartialLine();
        }
      }
    }

    /** Writes out the partial line. Other writers no longer wait for its newline. */
    void finish() {
      finished = true;
      submitPartialLine();
      dispatch();
    }

    private void submitPartialLine() {
      if (withPartialLine.remove(this)) {
        submit(this, partialLine.toByteArray());
        partialLine.reset();
        partialLineTicks = 0;
        redraws = false;
      }
    }

    private boolean isPartialLineDue() {
      if (mayPrompt || redraws || openLineOwner == this) {
        return partialLineTicks >= PROMPT_TICKS;
      }
      return openLineOwner == null && Math.min(partialLineTicks, silentTicks) >= SILENCE_TICKS;
    }
  }

  /** Shows partial lines that are old enough, and ends an open line that delays others too long. */
  void tick() {
    silentTicks++;
    List<Writer> writers = new ArrayList<>(withPartialLine);
    for (Writer writer : writers) {
      writer.partialLineTicks++;
      if (writer.isPartialLineDue()) {
        writer.submitPartialLine();
      }
    }
    if (openLineOwner != null && !queue.isEmpty() && ++queuedTicks >= MAX_WAIT_TICKS) {
      openLineOwner.mayBlockOthers = false;
      dispatch();
    }
    flush();
  }

  private void submit(Writer writer, byte[] bytes) {
    if (openLineOwner == writer && writer.queuedBytes == 0) {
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
    Writer owner = openLineOwner;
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
    return owner.mayBlockOthers && !owner.finished ? null : queue.poll();
  }

  private void emit(Writer writer, byte[] bytes) {
    if (openLineOwner != writer) {
      queuedTicks = 0;
      if (openLineOwner != null) {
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
      openLineOwner = null;
      writer.mayBlockOthers = true;
    } else {
      openLineOwner = writer;
    }
  }

  private void sendTagged(Writer writer, byte[] bytes) {
    String time =
        writer.clock == null ? "" : writer.clock.format(LocalDateTime.now(ZoneId.systemDefault()));
    byte[] stamp = time.getBytes(Charset.defaultCharset());
    int start = 0;
    for (int end = 1; end <= bytes.length; end++) {
      if (end == bytes.length || bytes[end - 1] == '\n') {
        if (start > 0 || openLineOwner != writer) {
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

  /** Why output was lost; null if none was, or if its reader had gone. */
  @Nullable String writeError() {
    return failure == null || failure instanceof ReaderGoneException
        ? null
        : "huddle: output was lost: cannot write to " + name + ": " + failure.getMessage();
  }
}
