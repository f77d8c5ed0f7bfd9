package dev.huddlempi.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.Job;
import dev.huddlempi.launcher.LaunchException;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Properties;

/**
 * A journal's directory, and the label in it that says what the queue beside it holds.
 *
 * @param checked whether the job ran with {@code --check}
 */
public record Journal(Path directory, int ranks, String program, boolean checked) {
  public static final String QUEUE_FILE = "19700101F.cq4";
  public static final String PAGE_FILE = "timeline.html";
  public static final String EXPORT_FILE = "trace.json";

  private static final int FORMAT = 1;
  private static final String LABEL_FILE = "huddle-journal.properties";
  private static final String METADATA_FILE = "metadata.cq4t";

  /** Past the label's end, since on Windows a lock keeps readers out. */
  private static final long LOCK_POSITION = Integer.MAX_VALUE;

  public static Journal open(Path directory) throws LaunchException {
    if (!Files.isDirectory(directory)) {
      throw new LaunchException(
          "there is no directory " + directory + ". Record one with: huddle run --trace DIR ...");
    }
    if (!Files.isRegularFile(directory.resolve(LABEL_FILE))) {
      throw new LaunchException(
          directory + " is not a journal of Huddle's: it has no " + LABEL_FILE);
    }
    Properties label = new Properties();
    try (Reader text = Files.newBufferedReader(directory.resolve(LABEL_FILE), UTF_8)) {
      label.load(text);
      int format = Integer.parseInt(label.getProperty("format", "").strip());
      if (format > FORMAT) {
        throw new LaunchException(
            "the journal in %s has format %d, and this Huddle reads up to %d. Use a newer Huddle."
                .formatted(directory, format, FORMAT));
      }
      int ranks = Integer.parseInt(label.getProperty("ranks", "").strip());
      Job.checkRanks(ranks);
      return new Journal(
          directory,
          ranks,
          label.getProperty("program", ""),
          Boolean.parseBoolean(label.getProperty("check", "").strip()));
    } catch (IOException | IllegalArgumentException e) {
      throw new LaunchException(directory.resolve(LABEL_FILE) + " is damaged", e);
    }
  }

  /** Refuses a directory that holds anything, unless it is a journal and may be replaced. */
  void checkFree(boolean overwrite) throws LaunchException {
    String[] names = directory.toFile().list();
    if (names == null ? !Files.exists(directory) : names.length == 0) {
      return;
    }
    if (!Files.exists(directory.resolve(LABEL_FILE))) {
      throw new LaunchException(
          "--trace: "
              + directory
              + " exists, and is not a journal. Name a new or empty directory.");
    }
    if (!overwrite) {
      throw new LaunchException(
          "--trace: "
              + directory
              + " holds a journal already. Name another directory, or add --overwrite.");
    }
    try {
      claim().close();
    } catch (IOException e) {
      throw new LaunchException("--trace: cannot overwrite " + directory, e);
    }
  }

  /** Keeps other jobs from replacing the journal until the result is closed. */
  public Closeable claim() throws IOException, LaunchException {
    FileChannel label = FileChannel.open(directory.resolve(LABEL_FILE), StandardOpenOption.WRITE);
    if (label.tryLock(LOCK_POSITION, 1, false) == null) {
      label.close();
      throw new LaunchException(
          "--trace: a job is still writing to " + directory + ". Name another directory.");
    }
    return label;
  }

  /** Refuses a file for a report if the journal is stored in it. */
  public void checkNotOwn(Path file) throws IOException, LaunchException {
    for (String name : List.of(LABEL_FILE, QUEUE_FILE, METADATA_FILE)) {
      Path own = directory.resolve(name);
      if (Files.exists(file) && Files.exists(own) && Files.isSameFile(file, own)) {
        throw new LaunchException(
            "--output: " + file + " is a part of the journal. Name another file.");
      }
    }
  }

  /** Of an earlier journal, only the files that Huddle has written go. */
  void create() throws IOException {
    Files.createDirectories(directory);
    for (String name : List.of(QUEUE_FILE, METADATA_FILE, PAGE_FILE, EXPORT_FILE)) {
      Files.deleteIfExists(directory.resolve(name));
    }
    Properties label = new Properties();
    label.setProperty("format", Integer.toString(FORMAT));
    label.setProperty("ranks", Integer.toString(ranks));
    label.setProperty("program", program);
    label.setProperty("check", Boolean.toString(checked));
    try (Writer text = Files.newBufferedWriter(directory.resolve(LABEL_FILE), UTF_8)) {
      label.store(text, null);
    }
  }
}
