package dev.huddlempi.junit.job;

import dev.huddlempi.junit.protocol.ObjectChannel;
import dev.huddlempi.junit.protocol.RankEvent;
import dev.huddlempi.junit.protocol.TestCommand;
import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The connections of the build's JVM to a job's ranks, with a listening thread for each. */
final class RankConnections implements JobExtension {
  private final Consumer<RankEvent> events;
  private final Consumer<JobResult> verdicts;
  private final ExtensionContext root;
  private volatile Supplier<Optional<String>> timeout = Optional::empty;
  private final List<ObjectChannel> channels = new CopyOnWriteArrayList<>();
  private volatile @Nullable Path openMark;

  RankConnections(Consumer<RankEvent> events, Consumer<JobResult> verdicts, ExtensionContext root) {
    this.root = root;
    this.events = events;
    this.verdicts = verdicts;
  }

  @Override
  public List<Program> prepare(Path directory, List<Program> programs) throws IOException {
    openMark = JobDirectory.createPrivateFile(ObjectChannel.openMark(directory));
    for (int rank = 0; rank < programs.get(0).ranks(); rank++) {
      ObjectChannel channel = ObjectChannel.toRank(directory, rank);
      channels.add(channel);
      Thread listener = new Thread(() -> listen(channel), "huddle-test-listener");
      listener.setDaemon(true);
      listener.start();
    }
    return programs;
  }

  private void listen(ObjectChannel channel) {
    try {
      // A rank first sends its process id, by which its end is noticed.
      Optional<ProcessHandle> rank = ProcessHandle.of(channel.receive(Long.class, () -> true));
      // TestJob waits for the ranks to connect as it waits for them to finish a command.
      events.accept(new RankEvent.Done(true));
      while (true) {
        RankEvent event =
            channel.receive(RankEvent.class, () -> rank.isPresent() && rank.get().isAlive());
        if (event instanceof RankEvent.ConfigurationQuery query) {
          String value = root.getConfigurationParameter(query.key()).orElse(null);
          channel.send(ObjectChannel.serialize(value));
        } else {
          events.accept(event);
        }
      }
    } catch (IOException closed) {
      events.accept(new RankEvent.Disconnected());
    }
  }

  /** The launcher ends the job once {@code expired} gives a reason. */
  void setTimeout(Supplier<Optional<String>> expired) {
    timeout = expired;
  }

  @Override
  public Optional<String> timeout() {
    return timeout.get();
  }

  @Override
  public JobResult afterEnd(JobResult verdict) {
    verdicts.accept(verdict);
    return new JobResult(verdict.status(), "");
  }

  void send(TestCommand command) throws IOException {
    byte[] serialized = ObjectChannel.serialize(command);
    for (ObjectChannel channel : channels) {
      try {
        channel.send(serialized);
      } catch (IOException gone) {
        // The channel's listening thread reports the disconnection.
      }
    }
  }

  /** Closes the connections, which tells idle ranks to exit. */
  @Override
  public void close() {
    Path mark = openMark;
    if (mark != null) {
      mark.toFile().delete();
    }
  }
}
