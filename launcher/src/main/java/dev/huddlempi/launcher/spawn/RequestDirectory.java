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
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Requests and replies between processes, as files in one directory. A client writes {@code
 * NAME.pending}. A server claims it by renaming it to {@code NAME.taken}, which only one server can
 * do, and answers with {@code NAME.reply}.
 */
public record RequestDirectory(Path directory) {
  private static final String PENDING = ".pending";
  private static final String TAKEN = ".taken";
  private static final String REPLY = ".reply";

  private static final AtomicLong REQUESTS = new AtomicLong();

  /** The leader that the client is to link to, or else why the request was refused. */
  record Reply(@Nullable LeaderAddress server, String refusal) implements Serializable {}

  /** A request that a server has claimed. Its client may have ended, so a reply may be lost. */
  public record Request<R>(R content, Path replyFile) {
    public boolean grant(LeaderAddress server) {
      return reply(new Reply(server, ""));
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

  /** Sends a request and waits for the reply. The result is empty if the server has gone. */
  Optional<LeaderAddress> submit(Serializable request, BooleanSupplier serverAlive)
      throws IOException, LaunchException {
    // Names sort by time, so that requests are served in order.
    String name =
        System.currentTimeMillis()
            + "-"
            + ProcessHandle.current().pid()
            + "-"
            + REQUESTS.incrementAndGet();
    Path replyFile = directory.resolve(name + REPLY);
    // Not mkdirs, which would recreate the directory of a job that has ended.
    directory.toFile().mkdir();
    ObjectFiles.write(directory.resolve(name + PENDING), request);
    for (int attempt = 0; serverAlive.getAsBoolean() && !Files.exists(replyFile); attempt++) {
      ObjectFiles.backOff(attempt);
    }
    if (!Files.exists(replyFile)) {
      return Optional.empty();
    }
    Reply reply = ObjectFiles.consume(replyFile, Reply.class);
    if (reply.server() == null) {
      throw new LaunchException(reply.refusal());
    }
    return Optional.of(reply.server());
  }

  /** Claims the oldest request, if there is one. */
  public <R> Optional<Request<R>> take(Class<R> type) throws IOException {
    String[] names = JobDirectory.names(directory);
    Arrays.sort(names);
    for (String name : names) {
      Path taken = directory.resolve(name.replace(PENDING, TAKEN));
      if (name.endsWith(PENDING) && directory.resolve(name).toFile().renameTo(taken.toFile())) {
        return Optional.of(
            new Request<>(
                ObjectFiles.consume(taken, type), directory.resolve(name.replace(PENDING, REPLY))));
      }
    }
    return Optional.empty();
  }
}
