package dev.huddlempi.launcher.spawn;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** A file in the directory of the job that opened it, with a desk for callers beside it. */
public final class PortFile {
  private static final String PREFIX = "port-";
  private static final AtomicLong OPENED = new AtomicLong();

  private final Path file;
  private final Path job;
  private final Path calls;

  /** Links a server to a caller. */
  public interface Greeter {
    void meet(LeaderAddress caller) throws IOException;
  }

  private PortFile(Path job, String name) {
    this.job = job;
    file = job.resolve(name);
    calls = job.resolve(name + "-calls");
  }

  public static PortFile open(Path ownJob, int rank) throws IOException {
    PortFile port = new PortFile(ownJob, PREFIX + rank + "-" + OPENED.incrementAndGet());
    JobDirectory.createPrivateFile(port.file);
    return port;
  }

  /** The port of this name, if it is this user's and is open. */
  public static Optional<PortFile> find(String name, Path ownJob) {
    java.io.File file = new java.io.File(name.strip());
    if (!file.isAbsolute() || !file.getName().matches(PREFIX + "\\d+-\\d+") || !file.isFile()) {
      return Optional.empty();
    }
    PortFile port = new PortFile(file.getParentFile().toPath(), file.getName());
    return port.isOpen(ownJob) ? Optional.of(port) : Optional.empty();
  }

  private boolean isOpen(Path ownJob) {
    return Files.exists(file) && OtherJobs.isRunning(job, ownJob);
  }

  public String name() {
    return file.toString();
  }

  /** Waits for a server, and returns it. */
  public LeaderAddress connect(LeaderAddress self) throws IOException, LaunchException {
    return new RequestDirectory(calls)
        .ask(self, () -> isOpen(Path.of(self.address())))
        .orElseThrow(PortFile::closed);
  }

  /** Waits for a caller that can be reached, and returns it. */
  public LeaderAddress accept(int ownProcessId, Path ownJob, Greeter greeter)
      throws IOException, LaunchException {
    RequestDirectory desk = new RequestDirectory(calls);
    for (int turn = 0; isOpen(ownJob); turn++) {
      Optional<RequestDirectory.Call<LeaderAddress>> call = desk.take(LeaderAddress.class);
      if (call.isEmpty()) {
        RequestDirectory.pause(turn);
      } else if (admits(call.get(), ownProcessId, ownJob, greeter)) {
        return call.get().request();
      }
    }
    throw closed();
  }

  private static boolean admits(
      RequestDirectory.Call<LeaderAddress> call, int ownProcessId, Path ownJob, Greeter greeter) {
    LeaderAddress caller = call.request();
    if (caller.processId() == ownProcessId) {
      call.refuse("this process also accepts there, and cannot connect to itself");
      return false;
    }
    if (!OtherJobs.isRunning(Path.of(caller.address()), ownJob)) {
      return false;
    }
    try {
      greeter.meet(caller);
    } catch (IOException unreachable) {
      call.refuse("the server cannot link to this rank: " + unreachable.getMessage());
      return false;
    }
    return call.grant(new LeaderAddress(ownProcessId, caller.context(), ownJob.toString()));
  }

  private static LaunchException closed() {
    return new LaunchException("it was closed, or its job ended, during the wait");
  }

  /** Those who wait at the port get an error. */
  public void close() {
    file.toFile().delete();
    JobDirectory.delete(calls);
  }
}
