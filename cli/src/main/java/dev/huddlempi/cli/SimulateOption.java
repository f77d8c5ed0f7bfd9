package dev.huddlempi.cli;

import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.program.ClockInstrumenter;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.simulator.network.Cluster;
import dev.huddlempi.simulator.network.SimulatedJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code --simulate}. */
record SimulateOption(ParseResult parsed) {
  static final String SIMULATE = "--simulate";

  static void declare(CommandSpec spec) {
    Options.add(
        spec,
        SIMULATE,
        String.class,
        "SPEC",
        "Run in virtual time on an emulated cluster: ideal, ethernet or infiniband, and settings such as"
            + " latency=50us,bandwidth=125MB/s,cores=8,cpu=0.5.");
  }

  /** What a simulated run needs besides another extension. */
  JobExtension extend(JobExtension other, JobProperties properties) throws LaunchException {
    if (!parsed.hasMatchedOption(SIMULATE)) {
      return other;
    }
    for (String option : List.of("--seed", "--replay", "--threads")) {
      if (parsed.hasMatchedOption(option)) {
        throw Options.usageError(parsed, SIMULATE + " does not go with " + option);
      }
    }
    properties.refuse(JobProperties.SEED, "it does not go with " + SIMULATE);
    properties.refuse(JobProperties.THREADS, "it does not go with " + SIMULATE);
    JobExtension virtualClock =
        new JobExtension() {
          @Override
          public List<Program> prepare(Path directory, List<Program> programs) throws IOException {
            Program program = programs.get(0);
            return List.of(
                program.withCode(
                    ClockInstrumenter.instrument(
                        program.code().withOwnJar(Dialect.SIMULATOR_JAR))));
          }
        };
    return virtualClock.andThen(new SimulatedJob(cluster())).andThen(other);
  }

  /** The option's value, which is refused if it is wrong; null if there is none. */
  @Nullable String checkedSpec() {
    if (parsed.hasMatchedOption(SIMULATE)) {
      cluster();
    }
    return parsed.matchedOptionValue(SIMULATE, null);
  }

  private Cluster cluster() {
    try {
      return Cluster.parse(parsed.matchedOptionValue(SIMULATE, ""));
    } catch (LaunchException e) {
      throw Options.usageError(parsed, SIMULATE + ": " + e.getMessage());
    }
  }
}
