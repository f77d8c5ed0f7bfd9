package dev.huddlempi.cli;

import dev.huddlempi.launcher.JobProperties;
import dev.huddlempi.launcher.LaunchException;
import java.util.List;
import java.util.OptionalLong;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code --check} and {@code --seed}, which hold for all programs of a job. */
final class CheckOptions {
  private static final String CHECK = "--check";
  private static final String SEED = "--seed";

  private CheckOptions() {}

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

  static void addTo(JobProperties properties, List<ParseResult> parts) throws LaunchException {
    OptionalLong seed = OptionalLong.empty();
    for (ParseResult part : parts) {
      if (part.hasMatchedOption(CHECK)) {
        properties.agreeWith(JobProperties.CHECK, true);
      }
      if (part.hasMatchedOption(SEED)) {
        seed = OptionalLong.of(part.matchedOptionValue(SEED, 0L));
      }
    }
    if (seed.isPresent()) {
      if (!properties.check()) {
        throw new ParameterException(
            parts.get(0).commandSpec().commandLine(), "--seed works only with --check");
      }
      properties.agreeWith(JobProperties.SEED, seed.getAsLong());
    }
  }
}
