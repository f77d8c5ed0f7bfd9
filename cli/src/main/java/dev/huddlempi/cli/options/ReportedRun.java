package dev.huddlempi.cli.options;

import dev.huddlempi.cli.program.CompilationException;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.trace.CountedJob;
import dev.huddlempi.trace.report.Finding;
import dev.huddlempi.trace.report.Report;
import dev.huddlempi.trace.report.ReportFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** A command with {@code --report}. It writes the report once, however the command ends. */
public final class ReportedRun {
  public static final String OPTION = "--report";

  private final ReportFile file;
  private final CountedJob job = new CountedJob(Dialect.LIB);
  private @Nullable Report ofSearch;
  private boolean written;

  /** What a command does once its line has been parsed. */
  public interface Command {
    /**
     * Returns the exit status. Every job that it starts takes the run's {@link ReportedRun#job}.
     */
    int execute(ReportedRun run) throws LaunchException, InterruptedException;
  }

  /** {@code parsed} must have the option. */
  public ReportedRun(ParseResult parsed) throws LaunchException {
    file = new ReportFile(parsed.matchedOptionValue(OPTION, Path.of("")));
  }

  /** Reports a command line that could not be parsed, if it asks for a report all the same. */
  public static void reportRefusal(ParameterException refusal, List<String> words)
      throws LaunchException {
    CommandLine command = refusal.getCommandLine();
    command.getCommandSpec().parser().collectErrors(true);
    ParseResult parsed = command.parseArgs(words.toArray(new String[0]));
    if (parsed.matchedOptionValue(OPTION, null) != null) {
      new ReportedRun(parsed).writeFailure(Outcome.NOT_STARTED, ExitStatus.USAGE, refusal);
    }
  }

  public CountedJob job() {
    return job;
  }

  public int execute(Command command) throws LaunchException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::writeAtShutdown, "huddle-report"));
    int status;
    try {
      status = command.execute(this);
    } catch (ParameterException e) {
      writeFailure(Outcome.NOT_STARTED, ExitStatus.USAGE, e);
      throw e;
    } catch (CompilationException e) {
      write(new Report(Outcome.COMPILE_ERROR, ExitStatus.FAILURE, e.findings()));
      throw e;
    } catch (LaunchException e) {
      writeFailure(Outcome.NOT_STARTED, ExitStatus.FAILURE, e);
      throw e;
    } catch (RuntimeException e) {
      writeFailure(Outcome.LAUNCHER_ERROR, ExitStatus.FAILURE, e);
      throw e;
    }
    write(ofSearch != null ? ofSearch : ofLastJob(status).with(job.lastRun(), null));
    return status;
  }

  /** Has the report be that of a search, whose jobs have all ended. */
  public void setSearch(Report report) {
    ofSearch = report;
  }

  /** The outcome and findings of the latest job. */
  public Report ofLastJob(int status) {
    return job.result()
        .map(
            result ->
                new Report(
                    result.outcome(), status, result.problems().stream().map(Finding::of).toList()))
        .orElseGet(() -> new Report(Outcome.INTERRUPTED, status, List.of()));
  }

  private void writeFailure(Outcome outcome, int status, Exception cause) throws LaunchException {
    String text = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    write(new Report(outcome, status, List.of(new Finding(text, List.of(), List.of()))));
  }

  /**
   * Holds the lock from the start, so that the end which the shutdown gives the job is not
   * reported.
   */
  private synchronized void writeAtShutdown() {
    if (written) {
      return;
    }
    job.close();
    try {
      write(
          new Report(Outcome.INTERRUPTED, ExitStatus.FAILURE, List.of())
              .with(job.firstRun(), null));
    } catch (LaunchException e) {
      System.err.println("huddle: " + e.getMessage());
    }
  }

  private synchronized void write(Report report) throws LaunchException {
    if (!written) {
      written = true;
      file.write(report);
    }
  }
}
