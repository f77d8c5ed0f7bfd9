package dev.huddlempi.junit.protocol;

import dev.huddlempi.launcher.protocol.ObjectFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries serialized objects between the build's JVM and one rank, each as a numbered file in the
 * job's directory. Files work on every system, which Unix-domain sockets do not.
 */
public final class ObjectChannel {
  private static final String COMMANDS = "test-command-";
  private static final String EVENTS = "test-event-";

  private final Path directory;
  private final String outgoing;
  private final String incoming;
  private long sent;
  private long received;

  private ObjectChannel(Path directory, String outgoing, String incoming) {
    this.directory = directory;
    this.outgoing = outgoing;
    this.incoming = incoming;
  }

  public static ObjectChannel toRank(Path jobDirectory, int rank) {
    return new ObjectChannel(jobDirectory, COMMANDS + rank + "-", EVENTS + rank + "-");
  }

  public static ObjectChannel fromRank(Path jobDirectory, int rank) {
    return new ObjectChannel(jobDirectory, EVENTS + rank + "-", COMMANDS + rank + "-");
  }

  /** All of a job's channels are open for as long as this file exists. */
  public static Path openMark(Path jobDirectory) {
    return jobDirectory.resolve("tests");
  }

  public static byte[] serialize(@Nullable Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  static Object deserialize(byte[] bytes) throws IOException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException("a class of the test is not on the ranks' class path", e);
    }
  }

  public synchronized void send(byte[] serialized) throws IOException {
    ObjectFiles.write(directory.resolve(outgoing + sent++), serialized);
  }

  /** Waits for the next object. An interrupt stays set, and does not end the wait. */
  public <T> T receive(Class<T> type, BooleanSupplier senderAlive) throws IOException {
    Path next = directory.resolve(incoming + received++);
    for (int attempt = 0; ; attempt++) {
      // This is read first, so that the sender's last object is not missed.
      boolean open = Files.exists(openMark(directory)) && senderAlive.getAsBoolean();
      if (next.toFile().exists()) {
        return type.cast(deserialize(ObjectFiles.consume(next, byte[].class)));
      }
      if (!open) {
        throw new EOFException();
      }
      ObjectFiles.backOff(attempt);
    }
  }
}
