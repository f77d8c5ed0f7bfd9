package dev.huddlempi.launcher.spawn;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.launcher.protocol.ObjectFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An MPI port: a file in the directory of the job that opened it, whose path is the port's name.
 * Clients ask to connect through a {@link RequestDirectory} beside it.
 */
public record PortFile(Path job, Path file) {
  private static final String PREFIX = "port-";
  private static final AtomicLong OPENED = new AtomicLong();

  /** Creates the server's link to a client's leader. */
  public interface Linker {
    void link(LeaderAddress client) throws IOException;
  }

  private Path requestsPath() {
    return Path.of(file + "-requests");
  }

  public static PortFile open(Path ownJob, int rank) throws IOException {
    Path file = ownJob.resolve(PREFIX + rank + "-" + OPENED.incrementAndGet());
    return new PortFile(ownJob, JobDirectory.createPrivateFile(file));
  }

  /** The port of this name, if it is this user's and is open. */
  public static Optional<PortFile> find(String name, Path ownJob) {
    File file = new File(name.strip());
    if (!file.isAbsolute() || !file.getName().matches(PREFIX + "\\d+-\\d+") || !file.isFile()) {
      return Optional.empty();
    }
    PortFile port = new PortFile(file.getParentFile().toPath(), file.toPath());
    return port.isOpen(ownJob) ? Optional.of(port) : Optional.empty();
  }

  private boolean isOpen(Path ownJob) {
    return Files.exists(file) && OtherJobs.isRunning(job, ownJob);
  }

  public String name() {
    return file.toString();
  }

  /** Waits until a server accepts, and returns the address of the server's leader. */
  public LeaderAddress connect(LeaderAddress self) throws IOException, LaunchException {
    return new RequestDirectory(requestsPath())
        .submit(self, () -> isOpen(Path.of(self.address())))
        .orElseThrow(PortFile::closed);
  }

  /** Waits for a client that can be reached, and returns the address of its leader. */
  public LeaderAddress accept(int ownProcessId, Path ownJob, Linker linker)
      throws IOException, LaunchException {
    RequestDirectory requests = new RequestDirectory(requestsPath());
    for (int attempt = 0; isOpen(ownJob); attempt++) {
      Optional<RequestDirectory.Request<LeaderAddress>> request =
          requests.take(LeaderAddress.class);
      if (request.isEmpty()) {
        ObjectFiles.backOff(attempt);
      } else if (tryAccept(request.get(), ownProcessId, ownJob, linker)) {
        return request.get().content();
      }
    }
    throw closed();
  }

  private static boolean tryAccept(
      RequestDirectory.Request<LeaderAddress> request,
      int ownProcessId,
      Path ownJob,
      Linker linker) {
    LeaderAddress client = request.content();
    if (client.processId() == ownProcessId) {
      request.refuse("this process also accepts there, and cannot connect to itself");
      return false;
    }
    if (!OtherJobs.isRunning(Path.of(client.address()), ownJob)) {
      return false;
    }
    try {
      linker.link(client);
    } catch (IOException unreachable) {
      request.refuse("the server cannot link to this rank: " + unreachable.getMessage());
      return false;
    }
    return request.grant(new LeaderAddress(ownProcessId, client.context(), ownJob.toString()));
  }

  private static LaunchException closed() {
    return new LaunchException("it was closed, or its job ended, during the wait");
  }

  /** Clients and servers that wait at the port get an error. */
  public void close() {
    file.toFile().delete();
    JobDirectory.delete(requestsPath());
  }
}
