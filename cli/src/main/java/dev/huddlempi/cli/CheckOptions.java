package dev.huddlempi.cli;

import dev.huddlempi.launcher.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code --check} and {@code --seed}, which hold for all programs of a job. */
record CheckOptions(boolean on, OptionalLong seed) {
  private static final String CHECK = "--check";
  private static final String SEED = "--seed";

  static void declare(CommandSpec spec) {
    spec.addOption(
        OptionSpec.builder(CHECK, "-check")
            .description("Make a program that works only by luck fail, and say why.")
            .build());
    spec.addOption(
        OptionSpec.builder(SEED, "-seed")
            .type(long.class)
            .paramLabel("N")
            .description("With --check: vary which sender a wildcard receive matches.")
            .build());
  }

  static CheckOptions of(List<ParseResult> parts) {
    boolean on = false;
    OptionalLong seed = OptionalLong.empty();
    for (ParseResult part : parts) {
      on |= part.hasMatchedOption(CHECK);
      if (part.hasMatchedOption(SEED)) {
        seed = OptionalLong.of(part.matchedOptionValue(SEED, 0L));
      }
    }
    if (seed.isPresent() && !on) {
      throw new ParameterException(
          parts.get(0).commandSpec().commandLine(), "--seed works only with --check");
    }
    return new CheckOptions(on, seed);
  }

  Program applyTo(Program program) {
    List<String> properties = new ArrayList<>();
    if (on) {
      properties.add("-Dhuddle.check=true");
    }
    if (seed.isPresent()) {
      properties.add("-Dhuddle.seed=" + seed.getAsLong());
    }
    return program.withJvmOptions(properties);
  }

  /** Returns the job's status, after saying of a failure how to repeat it. */
  int conclude(int status) {
    if (on && status != 0) {
      System.err.println(
          "huddle: this job ran with --check"
              + (seed.isPresent() ? " --seed " + seed.getAsLong() : "")
              + ", where a send waits for its receive, and a collective for all ranks.");
    }
    return status;
  }
}
