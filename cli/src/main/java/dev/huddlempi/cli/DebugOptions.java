package dev.huddlempi.cli;

import dev.huddlempi.launcher.Debugging;
import dev.huddlempi.launcher.JobProperties;
import dev.huddlempi.launcher.LaunchException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code --threads}, {@code --debug} and {@code --debug-port}. */
record DebugOptions(boolean asThreads, int rank, int port) {
  private static final String THREADS = "--threads";
  private static final String DEBUG = "--debug";
  private static final String PORT = "--debug-port";
  private static final int USUAL_PORT = 5005;
  private static final int LAST_PORT = 65_535;

  static void declare(CommandSpec spec) {
    spec.addOption(
        OptionSpec.builder(THREADS)
            .description("Run the ranks as threads of one JVM, for one debugger to see them all.")
            .build());
    spec.addOption(
        OptionSpec.builder(DEBUG)
            .type(int.class)
            .paramLabel("RANK")
            .description("Have this rank's JVM wait for a debugger on loopback.")
            .build());
    spec.addOption(
        OptionSpec.builder(PORT)
            .type(int.class)
            .paramLabel("PORT")
            .description(
                "With --debug: the port, or 0 for a free one. Default: " + USUAL_PORT + ".")
            .build());
  }

  static DebugOptions of(ParseResult parsed, int size, JobProperties properties)
      throws LaunchException {
    if (parsed.hasMatchedOption(THREADS)) {
      properties.agreeWith(JobProperties.THREADS, true);
    }
    DebugOptions options =
        new DebugOptions(
            properties.asThreads(),
            parsed.matchedOptionValue(DEBUG, Debugging.NOBODY),
            parsed.matchedOptionValue(PORT, USUAL_PORT));
    String problem = "";
    if (parsed.hasMatchedOption(DEBUG) && (options.rank < 0 || options.rank >= size)) {
      problem = DEBUG + " " + options.rank + ": the ranks are 0 to " + (size - 1);
    } else if (options.port < 0 || options.port > LAST_PORT) {
      problem = PORT + " " + options.port + ": the ports are 0 to " + LAST_PORT;
    } else if (parsed.hasMatchedOption(PORT) && !parsed.hasMatchedOption(DEBUG)) {
      problem = PORT + " works only with " + DEBUG;
    } else if (options.asThreads && parsed.hasMatchedOption(RunCommand.TAG_OUTPUT)) {
      problem = RunCommand.TAG_OUTPUT + " cannot tell the ranks of " + THREADS + " apart";
    }
    if (!problem.isEmpty()) {
      throw new ParameterException(parsed.commandSpec().commandLine(), problem);
    }
    return options;
  }

  /** With threads, the launcher's only rank is the JVM that holds them all. */
  Debugging debugging() {
    return new Debugging(false, asThreads ? Math.min(rank, 0) : rank, port);
  }

  void announce() {
    if (rank != Debugging.NOBODY) {
      System.err.println(
          "huddle: "
              + (asThreads ? "the ranks wait" : "rank " + rank + " waits")
              + " for a debugger. Attach an IDE's, or: jdb -attach 127.0.0.1:"
              + (port == 0 ? "PORT" : port));
    }
  }
}
