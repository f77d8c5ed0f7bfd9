package dev.huddlempi.simulator.rerun;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Problem;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.output.OutputFormat;
import dev.huddlempi.simulator.explore.Budget;
import dev.huddlempi.simulator.explore.Explorer;
import dev.huddlempi.simulator.explore.Verdict;
import dev.huddlempi.simulator.schedule.Order;
import dev.huddlempi.simulator.schedule.Run;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code huddle run --explore}: searches a program's orders in silence. It then shows the output of
 * the first run, or repeats a run that has failed, in new JVMs and with all its output.
 */
public final class ProgramSearch {
  /** The exit status if the program does not repeat itself, as {@code git bisect} skips with. */
  public static final int NO_VERDICT = 125;

  private static final JobStreams SILENT =
      new JobStreams(
          0, OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), OutputFormat.PLAIN);

  /** Ranks that have been told to exit get this long for their shutdown hooks. */
  private static final Duration EXIT_TIME = Duration.ofSeconds(5);

  private final Program program;
  private final Duration runLimit;
  private final JobExtension extension;
  private final Runnable afterRun;
  private final ByteArrayOutputStream inputRead = new ByteArrayOutputStream();
  private @Nullable RerunningJob job;
  private String lastMessage = "";

  /** What the launcher has said of runs that have passed, such as that a rank has not finalized. */
  private final Set<String> warnings = new LinkedHashSet<>();

  /** What the search has found, and the exit status that says so. */
  public record Finding(Verdict verdict, int status, List<String> warnings) {
    Finding(Verdict verdict, int status) {
      this(verdict, status, List.of());
    }
  }

  /**
   * Prepares a search.
   *
   * @param runLimit the time that one run may take, or zero for no limit
   * @param extension takes part in each of the search's jobs, which run one after another
   * @param afterRun is called when a run has ended and its job waits for the next
   */
  public ProgramSearch(
      Program program, Duration runLimit, JobExtension extension, Runnable afterRun) {
    this.extension = extension;
    this.afterRun = afterRun;
    this.program = program;
    this.runLimit = runLimit;
  }

  /** {@code progress} gets lines that replace each other, and last an empty one. */
  public Finding search(Budget budget, JobStreams streams, Consumer<String> progress)
      throws LaunchException, InterruptedException {
    Verdict verdict;
    try {
      verdict = new Explorer(this::runSilently, budget, progress).search();
    } finally {
      endJob();
      progress.accept("");
    }
    if (verdict.kind() == Verdict.Kind.UNREPEATABLE) {
      return new Finding(verdict, NO_VERDICT);
    }
    boolean failed = verdict.kind() == Verdict.Kind.FAILED;
    if (failed && verdict.last().ending() != Run.Ending.LATE) {
      return repeat(verdict, streams, budget.time());
    }
    verdict.last().outputs().forEach(output -> System.out.print(output.start()));
    System.out.flush();
    (failed ? Set.of(lastMessage) : warnings).forEach(System.err::println);
    return new Finding(verdict, failed ? ExitStatus.TIMEOUT : 0, List.copyOf(warnings));
  }

  private static BooleanSupplier after(Duration time) {
    long deadline = System.nanoTime() + time.toNanos();
    return () -> !time.isZero() && System.nanoTime() - deadline > 0;
  }

  private Explorer.Result runSilently(Order order, BooleanSupplier outOfBudget)
      throws LaunchException, InterruptedException {
    RerunningJob current = job;
    if (current == null) {
      current = new RerunningJob(program, SILENT, false, inputRead.toByteArray(), extension);
      job = current;
    }
    BooleanSupplier tooLong = after(runLimit);
    Explorer.Result result =
        current.run(order, () -> tooLong.getAsBoolean() || outOfBudget.getAsBoolean());
    if (current.isReusable()) {
      afterRun.run();
    } else {
      lastMessage = current.result().message();
      if (current.result().problems().stream().anyMatch(Problem::isWarning)) {
        warnings.add(lastMessage);
      }
      endJob();
    }
    return result.run().ending() == Run.Ending.LATE
        ? new Explorer.Result(result.run(), tooLong.getAsBoolean())
        : result;
  }

  private void endJob() throws LaunchException, InterruptedException {
    RerunningJob ending = job;
    job = null;
    if (ending != null) {
      ending.end(after(EXIT_TIME));
      inputRead.writeBytes(ending.inputRead());
    }
  }

  private Finding repeat(Verdict failure, JobStreams streams, Duration time)
      throws LaunchException, InterruptedException {
    RerunningJob again =
        new RerunningJob(program, streams, true, inputRead.toByteArray(), extension);
    BooleanSupplier late = after(runLimit.isZero() ? time : runLimit);
    Explorer.Result result = again.run(failure.last().order(), late);
    int status = again.end(late);
    if (result.run().ending() == Run.Ending.REFUSED) {
      return new Finding(failure.asUnrepeatable(result.run().refusal()), NO_VERDICT);
    }
    String unrepeated =
        "has failed in run "
            + failure.runs()
            + ", but not when its order, "
            + failure.last().order()
            + ", was repeated";
    return status != 0
        ? new Finding(failure, status)
        : new Finding(failure.asUnrepeatable(unrepeated), NO_VERDICT);
  }
}
