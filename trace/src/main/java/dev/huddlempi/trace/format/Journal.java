package dev.huddlempi.trace.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.Job;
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
 * A journal's directory, and the properties file in it that describes the recorded job.
 *
 * @param checked whether the job ran with {@code --check}
 */
public record Journal(Path directory, int ranks, String program, boolean checked) {
  public static final String QUEUE_FILE = "19700101F.cq4";
  public static final String PAGE_FILE = "timeline.html";
  public static final String EXPORT_FILE = "trace.json";

  private static final int FORMAT = 2;
  private static final String PROPERTIES_FILE = "huddle-journal.properties";
  private static final String METADATA_FILE = "metadata.cq4t";

  /** The lock lies past the end of the file, since on Windows a lock keeps readers out. */
  private static final long LOCK_POSITION = Integer.MAX_VALUE;

  public static Journal open(Path directory) throws LaunchException {
    if (!Files.isDirectory(directory)) {
      throw new LaunchException(
          "there is no directory " + directory + ". Record one with: huddle run --trace DIR ...");
    }
    if (!Files.isRegularFile(directory.resolve(PROPERTIES_FILE))) {
      throw new LaunchException(
          directory + " is not a journal of Huddle's: it has no " + PROPERTIES_FILE);
    }
    Properties properties = new Properties();
    try (Reader text = Files.newBufferedReader(directory.resolve(PROPERTIES_FILE), UTF_8)) {
      properties.load(text);
      int format = Integer.parseInt(properties.getProperty("format", "").strip());
      if (format > FORMAT) {
        throw new LaunchException(
            "the journal in %s has format %d, and this Huddle reads up to %d. Use a newer Huddle."
                .formatted(directory, format, FORMAT));
      }
      int ranks = Integer.parseInt(properties.getProperty("ranks", "").strip());
      Job.checkRanks(ranks);
      return new Journal(
          directory,
          ranks,
          properties.getProperty("program", ""),
          Boolean.parseBoolean(properties.getProperty("check", "").strip()));
    } catch (IOException | IllegalArgumentException e) {
      throw new LaunchException(directory.resolve(PROPERTIES_FILE) + " is damaged", e);
    }
  }

  /** Refuses a directory that holds anything, unless it is a journal and may be replaced. */
  public void checkWritable(boolean overwrite) throws LaunchException {
    String[] names = directory.toFile().list();
    if (names == null ? !Files.exists(directory) : names.length == 0) {
      return;
    }
    String subject = "--trace: " + directory;
    if (!Files.exists(directory.resolve(PROPERTIES_FILE))) {
      throw new LaunchException(
          subject + " exists, and is not a journal. Name a new or empty directory.");
    }
    if (!overwrite) {
      throw new LaunchException(
          subject + " holds a journal already. Name another directory, or add --overwrite.");
    }
    try {
      lock().close();
    } catch (IOException e) {
      throw new LaunchException("--trace: cannot overwrite " + directory, e);
    }
  }

  /** Keeps other jobs from replacing the journal until the result is closed. */
  public Closeable lock() throws IOException, LaunchException {
    FileChannel file =
        FileChannel.open(directory.resolve(PROPERTIES_FILE), StandardOpenOption.WRITE);
    if (file.tryLock(LOCK_POSITION, 1, false) == null) {
      file.close();
      throw new LaunchException(
          "--trace: a job is still writing to " + directory + ". Name another directory.");
    }
    return file;
  }

  /** Refuses to write a report over one of the journal's own files. */
  public void checkNotPartOfJournal(Path file) throws IOException, LaunchException {
    for (String name : List.of(PROPERTIES_FILE, QUEUE_FILE, METADATA_FILE)) {
      Path own = directory.resolve(name);
      if (Files.exists(file) && Files.exists(own) && Files.isSameFile(file, own)) {
        throw new LaunchException(
            "--output: " + file + " is a part of the journal. Name another file.");
      }
    }
  }

  /** Starts an empty journal. Of an earlier one, it deletes only the files that Huddle wrote. */
  public void create() throws IOException {
    Files.createDirectories(directory);
    for (String name : List.of(QUEUE_FILE, METADATA_FILE, PAGE_FILE, EXPORT_FILE)) {
      Files.deleteIfExists(directory.resolve(name));
    }
    Properties properties = new Properties();
    properties.setProperty("format", Integer.toString(FORMAT));
    properties.setProperty("ranks", Integer.toString(ranks));
    properties.setProperty("program", program);
    properties.setProperty("check", Boolean.toString(checked));
    try (Writer text = Files.newBufferedWriter(directory.resolve(PROPERTIES_FILE), UTF_8)) {
      properties.store(text, null);
    }
  }
}
