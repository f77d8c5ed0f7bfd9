package dev.huddlempi.simulator.schedule;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** An ordinary job whose choices follow one {@link Order}. */
public final class OrderedJob implements JobExtension {
  private final ScheduledJob job = new ScheduledJob();
  private final Order order;
  private final boolean debugged;
  private final CompletableFuture<Run> run = new CompletableFuture<>();

  /** A job that is {@code debugged} may stand still for any time. */
  public OrderedJob(Order order, boolean debugged) {
    this.order = order;
    this.debugged = debugged;
  }

  @Override
  public List<Program> prepare(Path directory, List<Program> programs) throws IOException {
    List<Program> scheduled = job.prepare(directory, programs);
    Coordinator.Driving driving = job.coordinator().orElseThrow().begin(order);
    run.completeAsync(
        () -> job.drive(driving, () -> false, () -> false),
        task -> new Thread(task, "huddle-coordinator").start());
    return scheduled;
  }

  @Override
  public Optional<String> timeout() {
    return debugged ? Optional.empty() : job.timeout();
  }

  @Override
  public JobResult afterEnd(JobResult result) {
    job.close();
    return run.join().followsOrder()
        ? result
        : result.withNote(
            result.status() == 0 ? 1 : result.status(),
            "huddle: the run has not followed the order "
                + order
                + ", which needs the same program, ranks and input.");
  }

  @Override
  public void close() {
    job.close();
  }
}
