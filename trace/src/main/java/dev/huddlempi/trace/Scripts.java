package dev.huddlempi.trace;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/**
 * What one rank of a replay follows, in a directory that lasts as long as the job. Each thread has
 * a file of steps, of four ints each:
 *
 * <pre>
 * | ENTER      | site   | 0   | 0                    |
 * | SEND       | peer   | tag | 0                    |
 * | SEEK       | peer   | tag | index into the found |
 * | COLLECTIVE | root   | 0   | 0                    |
 * | PUT or GET | target | 0   | 0                    |
 * | CHOICE     | value  | 0   | 0                    |
 * </pre>
 *
 * @param threads their names, in the order of their first calls
 * @param found the source that each receive or probe found, as {@code Tracer.recordedSource} gives
 *     it
 * @param whole whether the recorded job ran to its end; if not, ranks may go on past their steps
 */
@SuppressWarnings("ArrayRecordComponent") // It may hold millions, and is never compared.
public record Scripts(List<String> threads, List<Site> sites, int[] found, boolean whole)
    implements Serializable {

  public static File steps(Path directory, int rank, int thread) {
    return directory.resolve(rank + "-" + thread).toFile();
  }

  public void write(Path directory, int rank) throws IOException {
    try (var out =
        new ObjectOutputStream(new FileOutputStream(directory.resolve("" + rank).toFile()))) {
      out.writeObject(this);
    }
  }

  public static Scripts read(Path directory, int rank) throws IOException {
    try (var in =
        new ObjectInputStream(new FileInputStream(directory.resolve("" + rank).toFile()))) {
      return (Scripts) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
