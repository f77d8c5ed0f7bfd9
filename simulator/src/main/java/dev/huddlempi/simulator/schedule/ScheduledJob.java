package dev.huddlempi.simulator.schedule;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Gives a job a {@link Coordinator}, and ends the job if a run can never finish. */
public final class ScheduledJob implements JobExtension {
  /** How long the launcher gets to report a stuck run as a deadlock. It cannot if threads sleep. */
  private static final long DEADLOCK_NANOS = TimeUnit.SECONDS.toNanos(3);

  private final CompletableFuture<Optional<Coordinator>> coordinator = new CompletableFuture<>();
  private volatile boolean closed;
  private volatile @Nullable String hopeless;
  private volatile long hopelessAt;
  private volatile JobResult result = new JobResult(0, "");

  @Override
  public List<Program> prepare(Path directory, List<Program> programs) throws IOException {
    Program program = programs.get(0);
    coordinator.complete(Optional.of(new Coordinator(directory, program)));
    return List.of(program.withJvmOptions(List.of(Coordinator.JVM_OPTION)));
  }

  /** Waits for the job's start. Empty if the job has failed to start. */
  public Optional<Coordinator> coordinator() {
    return coordinator.join();
  }

  /** Drives a run to its end, which is also when {@code ended} is true or the job ends. */
  public Run drive(Coordinator.Driving driving, BooleanSupplier ended, BooleanSupplier late) {
    Run run = driving.drive(() -> closed || ended.getAsBoolean(), late);
    hopelessAt = System.nanoTime() + (run.ending() == Run.Ending.STUCK ? DEADLOCK_NANOS : 0);
    hopeless =
        switch (run.ending()) {
          case FINISHED, ENDED -> null;
          case STUCK -> "every rank waits in MPI, and nothing is left that could end a wait.";
          case POLLS_IN_VAIN ->
              "for %d s, the ranks have only waited and polled, and no message has moved."
                  .formatted(TimeUnit.NANOSECONDS.toSeconds(Chooser.VAIN_NANOS));
          case LATE -> "the run has not ended in time.";
          case REFUSED -> "the order cannot be kept, since the program " + run.refusal() + ".";
        };
    return run;
  }

  /** Has the job end as a timeout. */
  public void expire(String reason) {
    hopelessAt = System.nanoTime();
    hopeless = reason;
  }

  @Override
  public Optional<String> timeout() {
    String reason = hopeless;
    return reason != null && System.nanoTime() - hopelessAt >= 0
        ? Optional.of(reason)
        : Optional.empty();
  }

  @Override
  public JobResult afterEnd(JobResult ended) {
    result = ended;
    return ended;
  }

  /** What the launcher has said about the job's end. */
  public JobResult result() {
    return result;
  }

  @Override
  public void close() {
    closed = true;
    coordinator.complete(Optional.empty());
  }
}
