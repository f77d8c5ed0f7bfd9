package dev.huddlempi.trace.tool;

import dev.huddlempi.agrona.collections.IntArrayList;
import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.tool.TracedCall.RankThread;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * All calls of a run, numbered from 0, each with the call that it waited for. The rows lie in a
 * mapped temporary file, so that a journal of any length fits a small heap.
 *
 * <pre>
 * | long start | long end | int thread | int line | int previous | int cause |
 * </pre>
 */
final class CallTable {
  static final int NONE = -1;

  private static final int END = 8;
  private static final int THREAD = 16;
  private static final int LINE = 20;
  private static final int PREVIOUS = 24;
  private static final int CAUSE = 28;
  private static final int ROW_BYTES = 32;
  private static final int CHUNK_ROWS = 1 << 16;

  private final FileChannel file;
  private final List<ByteBuffer> chunks = new ArrayList<>();
  private final List<RankThread> threads = new ArrayList<>();
  private final IdentityHashMap<RankThread, Integer> threadNumbers = new IdentityHashMap<>();
  private final IntArrayList latestOfThread = new IntArrayList();
  private final List<LineTotals> lines = new ArrayList<>();
  private int size;

  /** The file lasts as long as the tool's JVM, which reads one journal. */
  CallTable() throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("huddle-calls-", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  LineTotals addLine(CallSite site, int ranks) {
    LineTotals line = new LineTotals(lines.size(), site, ranks);
    lines.add(line);
    return line;
  }

  int add(TracedCall call, LineTotals line) throws IOException {
    if (size % CHUNK_ROWS == 0) {
      addChunk();
    }
    int thread = threadNumbers.computeIfAbsent(call.thread(), absent -> threads.size());
    if (thread == threads.size()) {
      threads.add(call.thread());
      latestOfThread.addInt(NONE);
    }
    int at = offset(size);
    chunk(size)
        .putLong(at, call.start())
        .putLong(at + END, call.end())
        .putInt(at + THREAD, thread)
        .putInt(at + LINE, line.number)
        .putInt(at + PREVIOUS, latestOfThread.setInt(thread, size))
        .putInt(at + CAUSE, NONE);
    return size++;
  }

  /** Writes the chunk before it is mapped, so that a full disk is an error and not a crash. */
  private void addChunk() throws IOException {
    long position = file.size();
    ByteBuffer zeros = ByteBuffer.allocate(CHUNK_ROWS * ROW_BYTES);
    while (zeros.hasRemaining()) {
      file.write(zeros, position + zeros.position());
    }
    chunks.add(file.map(FileChannel.MapMode.READ_WRITE, position, zeros.capacity()));
  }

  private ByteBuffer chunk(int call) {
    return chunks.get(call / CHUNK_ROWS);
  }

  private static int offset(int call) {
    return call % CHUNK_ROWS * ROW_BYTES;
  }

  int size() {
    return size;
  }

  List<LineTotals> lines() {
    return lines;
  }

  /** The last call of each thread. */
  int[] lastCalls() {
    return latestOfThread.toIntArray();
  }

  long start(int call) {
    return chunk(call).getLong(offset(call));
  }

  long end(int call) {
    return chunk(call).getLong(offset(call) + END);
  }

  RankThread thread(int call) {
    return threads.get(chunk(call).getInt(offset(call) + THREAD));
  }

  int rank(int call) {
    return thread(call).rank();
  }

  LineTotals line(int call) {
    return lines.get(chunk(call).getInt(offset(call) + LINE));
  }

  /** The same thread's call before this one, or {@link #NONE}. */
  int previous(int call) {
    return chunk(call).getInt(offset(call) + PREVIOUS);
  }

  /** Of the calls that this one needed and that began after it, the last; or {@link #NONE}. */
  int cause(int call) {
    return chunk(call).getInt(offset(call) + CAUSE);
  }

  /** Notes that a call could not succeed before another had begun. */
  void needs(int call, int other) {
    int known = cause(call);
    if (start(other) > start(known == NONE ? call : known)) {
      chunk(call).putInt(offset(call) + CAUSE, other);
    }
  }

  /** How long a call lasted before its cause began. */
  long waiting(int call) {
    return cause(call) == NONE ? 0 : Math.min(end(call), start(cause(call))) - start(call);
  }
}
