package dev.huddlempi.cli;

import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.ClassFileFinder;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.trace.TracedJob;
import dev.huddlempi.trace.format.Journal;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code --trace}, {@code --overwrite} and {@code --replay}. */
record TraceOptions(ParseResult parsed) {
  private static final String TRACE = "--trace";
  private static final String OVERWRITE = "--overwrite";
  private static final String REPLAY = "--replay";

  static void declare(CommandSpec spec) {
    Options.add(spec, TRACE, Path.class, "DIR", "Journal every MPI call in a new directory.");
    Options.addFlag(spec, OVERWRITE, "With --trace: replace a journal that is there.");
    Options.add(spec, REPLAY, Path.class, "DIR", "Make every race go as it did in this journal.");
  }

  private Path directory(String option) {
    return parsed.matchedOptionValue(option, Path.of(""));
  }

  /** The number of ranks if {@code -np} is not given: a replay has those of its journal. */
  int defaultRanks() throws LaunchException {
    return parsed.hasMatchedOption(REPLAY)
        ? Journal.open(directory(REPLAY)).ranks()
        : Runtime.getRuntime().availableProcessors();
  }

  JobExtension extension(JavaCommand command, int size, boolean checked, boolean asThreads)
      throws LaunchException {
    boolean records = parsed.hasMatchedOption(TRACE);
    boolean replays = parsed.hasMatchedOption(REPLAY);
    refuseIf(
        parsed.hasMatchedOption(OVERWRITE) && !records, OVERWRITE + " works only with " + TRACE);
    if (!records && !replays) {
      return JobExtension.NONE;
    }
    refuseIf(
        asThreads,
        "ranks that are threads cannot be traced or replayed. Use --debug RANK instead of --threads.");
    Journal replayed = replays ? Journal.open(directory(REPLAY)) : null;
    if (replayed != null) {
      refuseIf(
          replayed.ranks() != size,
          REPLAY + ": the journal is of " + replayed.ranks() + " ranks, not " + size);
      refuseIf(
          replayed.checked() != checked,
          REPLAY
              + ": the journal was recorded "
              + (checked ? "without" : "with")
              + " --check; replay it so too");
      refuseIf(
          records && ClassFileFinder.isSameFile(directory(TRACE), directory(REPLAY)),
          TRACE + " and " + REPLAY + " need two directories");
    }
    Journal recorded = null;
    if (records) {
      recorded = new Journal(directory(TRACE), size, command.program(), checked);
      recorded.checkWritable(parsed.hasMatchedOption(OVERWRITE));
    }
    boolean isSource = command.form() == JavaCommand.Form.SOURCE;
    Path sources = isSource ? Path.of(command.program()).resolveSibling("") : Path.of("");
    return new TracedJob(Dialect.LIB, recorded, replayed, sources);
  }

  private void refuseIf(boolean wrong, String problem) {
    if (wrong) {
      throw Options.usageError(parsed, problem);
    }
  }
}
