package dev.huddlempi.cli.options;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.Job;
import dev.huddlempi.launcher.jvm.JobProperties;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The options that {@code huddle run} and {@code mpirun} share. They hold for a whole job. */
public final class JobOptions {
  public static final String TAG_OUTPUT = "--tag-output";

  private JobOptions() {}

  public static void declare(CommandSpec spec) {
    Options.addFlag(spec, TAG_OUTPUT + " -tag-output", "Mark each line of output with its rank.");
    Options.add(
        spec,
        "--timeout -timeout",
        int.class,
        "SECONDS",
        "End the job after this time, and show where every rank was.");
    Options.addFlag(
        spec, "--check -check", "Make a program that works only by luck fail, and say why.");
    Options.add(
        spec,
        "--seed -seed",
        long.class,
        "N",
        "With --check: vary which sender a wildcard receive matches.");
    Options.add(
        spec,
        ReportedRun.OPTION,
        Path.class,
        "FILE",
        "Write the outcome, findings and counts of calls as JSON.");
  }

  /** Adds the options to a job's properties. {@code mpirun} has one part for each program. */
  public static void addTo(JobProperties properties, List<ParseResult> parts)
      throws LaunchException {
    Long seed = null;
    int seconds = 0;
    for (ParseResult part : parts) {
      if (part.hasMatchedOption("--check")) {
        properties.setFromOption(JobProperties.CHECK, true);
      }
      seed = part.matchedOptionValue("--seed", seed);
      seconds = seconds == 0 ? part.matchedOptionValue("--timeout", 0) : seconds;
      if (seconds < 0) {
        throw Options.usageError(
            part,
            "--timeout " + seconds + ": give a positive number of seconds, or 0 for no limit");
      }
    }
    if (seed != null) {
      if (!properties.check()) {
        throw Options.usageError(parts.get(0), "--seed works only with --check");
      }
      properties.setFromOption(JobProperties.SEED, seed);
    }
    if (seconds > 0) {
      properties.setFromOption(JobProperties.TIMEOUT, seconds);
    }
  }

  public static void checkRanks(int ranks, ParseResult parsed) {
    try {
      Job.checkRanks(ranks);
    } catch (LaunchException e) {
      throw Options.usageError(parsed, "-np: " + e.getMessage());
    }
  }

  /** The ranks' working directory, which must exist. */
  public static Path workingDirectory(ParseResult parsed) throws LaunchException {
    Path directory = parsed.matchedOptionValue("-wdir", Path.of(""));
    if (!Files.isDirectory(directory)) {
      throw new LaunchException("-wdir: there is no directory " + directory);
    }
    return directory;
  }
}
