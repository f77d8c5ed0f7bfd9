package dev.huddlempi.trace.format;

import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The counts of every rank's calls. They lie in a mapped file, so they outlast a rank that is
 * killed. Each rank has a table of entries, which it fills from the start:
 *
 * <pre>
 *  0       8       16       17
 *  | calls | bytes | length | name ... |
 * </pre>
 *
 * Only the rank writes its table during a run, and one of its threads at a time. The launcher reads
 * and clears it between runs. An entry without calls is never read, so its name may be unfinished.
 */
public final class CountsFile {
  private static final String FILE_NAME = "call-counts";
  private static final int BYTES_OFFSET = 8;
  private static final int LENGTH_OFFSET = 16;
  private static final int NAME_OFFSET = 17;
  private static final int ENTRY_BYTES = 64;

  /** More entries than {@link CallNames} has names. */
  private static final int TABLE_BYTES = 256 * ENTRY_BYTES;

  private final ByteBuffer tables;

  private CountsFile(ByteBuffer tables) {
    this.tables = tables;
  }

  /** Writes the file in full, so that a full disk fails here and does not crash a rank later. */
  public static CountsFile create(Path job, int ranks) throws IOException {
    Path file = JobDirectory.createPrivateFile(job.resolve(FILE_NAME));
    return new CountsFile(MappedFiles.map(Files.write(file, new byte[ranks * TABLE_BYTES])));
  }

  /** Null if the job's calls are not counted. */
  public static @Nullable CountsFile open(Path job) throws IOException {
    Path file = job.resolve(FILE_NAME);
    return Files.exists(file) ? new CountsFile(MappedFiles.map(file)) : null;
  }

  /** Names the rank's entry with this index, and returns its position. */
  public int addEntry(int rank, int index, String name) {
    int entry = rank * TABLE_BYTES + Objects.checkIndex(index * ENTRY_BYTES, TABLE_BYTES);
    tables.put(entry + NAME_OFFSET, name.getBytes(StandardCharsets.US_ASCII));
    tables.put(entry + LENGTH_OFFSET, (byte) name.length());
    return entry;
  }

  public void add(int entry, long calls, long bytes) {
    tables.putLong(entry, tables.getLong(entry) + calls);
    tables.putLong(entry + BYTES_OFFSET, tables.getLong(entry + BYTES_OFFSET) + bytes);
  }

  /** Each rank's counts by name. They then start again from 0. */
  public List<Map<String, CallCount>> drain() {
    List<Map<String, CallCount>> ranks = new ArrayList<>();
    for (int table = 0; table < tables.capacity(); table += TABLE_BYTES) {
      Map<String, CallCount> counts = new TreeMap<>();
      for (int entry = table; entry < table + TABLE_BYTES; entry += ENTRY_BYTES) {
        var count = new CallCount(tables.getLong(entry), tables.getLong(entry + BYTES_OFFSET));
        if (count.calls() > 0) {
          byte[] name = new byte[tables.get(entry + LENGTH_OFFSET)];
          tables.get(entry + NAME_OFFSET, name);
          counts.put(new String(name, StandardCharsets.US_ASCII), count);
          add(entry, -count.calls(), -count.bytes());
        }
      }
      ranks.add(counts);
    }
    return ranks;
  }
}
