package dev.huddlempi.launcher.spawn;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.launcher.protocol.ObjectFiles;
import java.io.IOException;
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
public final class RequestDirectory {
  private static final String ASKED = ".asked";
  private static final String TAKEN = ".taken";
  private static final String REPLY = ".reply";
  private static final long FIRST_PAUSE_NANOS = 200_000;
  private static final long LONGEST_PAUSE_NANOS = 20_000_000;
  private static final AtomicLong REQUESTS = new AtomicLong();

  private final Path directory;

  /** The process that the asker is to meet, or else why there is none. */
  record Reply(@Nullable LeaderAddress contact, String refusal) implements Serializable {}

  /** A request that has been taken. Its asker may have gone, so a reply may be lost. */
  public record Call<R>(R request, Path replyFile) {
    public boolean grant(LeaderAddress contact) {
      return reply(new Reply(contact, ""));
    }

    public void refuse(String reason) {
      reply(new Reply(null, reason));
    }

    private boolean reply(Reply reply) {
      try {
        ObjectFiles.write(replyFile, reply);
        return true;
      } catch (IOException gone) {
        return false;
      }
    }
  }

  RequestDirectory(Path directory) {
    this.directory = directory;
  }

  /** Waits for the reply; empty if the desk is no longer attended. */
  Optional<LeaderAddress> ask(Serializable request, BooleanSupplier attended)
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
    ObjectFiles.write(directory.resolve(name + ASKED), request);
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
  public <R> Optional<Call<R>> take(Class<R> type) throws IOException {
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

  private static <T> T consume(Path file, Class<T> type) throws IOException {
    T content = ObjectFiles.read(file, type);
    Files.deleteIfExists(file);
    return content;
  }
}
