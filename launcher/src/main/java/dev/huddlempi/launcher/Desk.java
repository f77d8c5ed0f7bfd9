package dev.huddlempi.launcher;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A directory in which processes leave requests, and find the replies. A request is renamed as it
 * goes: written, then asked, then taken by one server. A reply is whole once it has its name.
 */
final class Desk {
  private static final String ASKED = ".asked";
  private static final String TAKEN = ".taken";
  private static final String REPLY = ".reply";
  private static final long FIRST_PAUSE_NANOS = 200_000;
  private static final long LONGEST_PAUSE_NANOS = 20_000_000;
  private static final AtomicLong REQUESTS = new AtomicLong();

  private final Path directory;

  /** The process that the asker is to meet, or else why there is none. */
  record Reply(@Nullable Contact contact, String refusal) implements Serializable {}

  /** A request that has been taken. Its asker may have gone, so a reply may be lost. */
  record Call<R>(R request, Path replyFile) {
    boolean grant(Contact contact) {
      return reply(new Reply(contact, ""));
    }

    void refuse(String reason) {
      reply(new Reply(null, reason));
    }

    private boolean reply(Reply reply) {
      try {
        write(replyFile, reply);
        return true;
      } catch (IOException gone) {
        return false;
      }
    }
  }

  Desk(Path directory) {
    this.directory = directory;
  }

  /** Waits for the reply; empty if the desk is no longer attended. */
  Optional<Contact> ask(Serializable request, BooleanSupplier attended)
      throws IOException, LaunchException {
    // Names sort by time, so that nobody is passed over for ever.
    String name =
        System.currentTimeMillis()
            + "-"
            + ProcessHandle.current().pid()
            + "-"
            + REQUESTS.incrementAndGet();
    Path replyFile = directory.resolve(name + REPLY);
    // Unlike its parents, which would bring an ended job's directory back.
    directory.toFile().mkdir();
    write(directory.resolve(name + ASKED), request);
    for (int turn = 0; attended.getAsBoolean() && !Files.exists(replyFile); turn++) {
      pause(turn);
    }
    if (!Files.exists(replyFile)) {
      return Optional.empty();
    }
    Reply reply = consume(replyFile, Reply.class);
    if (reply.contact() == null) {
      throw new LaunchException(reply.refusal());
    }
    return Optional.of(reply.contact());
  }

  /** The oldest request, if there is one. */
  <R> Optional<Call<R>> take(Class<R> type) throws IOException {
    String[] names = JobDirectory.names(directory);
    Arrays.sort(names);
    for (String name : names) {
      Path taken = directory.resolve(name.replace(ASKED, TAKEN));
      if (name.endsWith(ASKED) && directory.resolve(name).toFile().renameTo(taken.toFile())) {
        return Optional.of(
            new Call<>(consume(taken, type), directory.resolve(name.replace(ASKED, REPLY))));
      }
    }
    return Optional.empty();
  }

  /** Sleeps longer at each turn. An interrupt stays set. */
  static void pause(int turn) {
    boolean interrupted = Thread.interrupted();
    LockSupport.parkNanos(Math.min(LONGEST_PAUSE_NANOS, FIRST_PAUSE_NANOS * (turn + 1L)));
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Readers see all of the file or none of it. The streams of java.io ignore interrupts. */
  static void write(Path file, Serializable content) throws IOException {
    Path draft =
        JobDirectory.createPrivateFile(Path.of(file + "." + ProcessHandle.current().pid()));
    try {
      try (ObjectOutputStream out =
          new ObjectOutputStream(new java.io.FileOutputStream(draft.toFile()))) {
        out.writeObject(content);
      }
      Files.move(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  static <T> T read(Path file, Class<T> type) throws IOException {
    try (ObjectInputStream in = new ObjectInputStream(new java.io.FileInputStream(file.toFile()))) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException otherVersion) {
      throw new IOException(otherVersion);
    }
  }

  private static <T> T consume(Path file, Class<T> type) throws IOException {
    T content = read(file, type);
    Files.deleteIfExists(file);
    return content;
  }
}
