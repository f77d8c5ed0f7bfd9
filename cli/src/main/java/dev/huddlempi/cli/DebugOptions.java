package dev.huddlempi.cli;

import dev.huddlempi.cli.options.JobOptions;
import dev.huddlempi.cli.options.Options;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.JobProperties;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code --threads}, {@code --debug} and {@code --debug-port}. */
record DebugOptions(boolean asThreads, int rank, int port) {
  private static final String THREADS = "--threads";
  private static final String DEBUG = "--debug";
  private static final String PORT = "--debug-port";
  private static final int DEFAULT_PORT = 5005;
  private static final int MAX_PORT = 65_535;

  static void declare(CommandSpec spec) {
    Options.addFlag(
        spec, THREADS, "Run the ranks as threads of one JVM, for one debugger to see them all.");
    Options.add(
        spec, DEBUG, int.class, "RANK", "Have this rank's JVM wait for a debugger on loopback.");
    Options.add(
        spec,
        PORT,
        int.class,
        "PORT",
        "With --debug: the port, or 0 for a free one. Default: " + DEFAULT_PORT + ".");
  }

  static DebugOptions of(ParseResult parsed, int size, JobProperties properties)
      throws LaunchException {
    if (parsed.hasMatchedOption(THREADS)) {
      properties.setFromOption(JobProperties.THREADS, true);
    }
    DebugOptions options =
        new DebugOptions(
            properties.asThreads(),
            parsed.matchedOptionValue(DEBUG, Debugging.NO_RANK),
            parsed.matchedOptionValue(PORT, DEFAULT_PORT));
    String problem = "";
    if (parsed.hasMatchedOption(DEBUG) && (options.rank < 0 || options.rank >= size)) {
      problem = DEBUG + " " + options.rank + ": the ranks are 0 to " + (size - 1);
    } else if (options.port < 0 || options.port > MAX_PORT) {
      problem = PORT + " " + options.port + ": the ports are 0 to " + MAX_PORT;
    } else if (parsed.hasMatchedOption(PORT) && !parsed.hasMatchedOption(DEBUG)) {
      problem = PORT + " works only with " + DEBUG;
    } else if (options.asThreads && parsed.hasMatchedOption(JobOptions.TAG_OUTPUT)) {
      problem = JobOptions.TAG_OUTPUT + " cannot tell the ranks of " + THREADS + " apart";
    }
    if (!problem.isEmpty()) {
      throw Options.usageError(parsed, problem);
    }
    return options;
  }

  /** With {@code --threads} the launcher starts one JVM for all ranks, and knows it as rank 0. */
  Debugging debugging() {
    return new Debugging(false, asThreads ? Math.min(rank, 0) : rank, port);
  }

  void printHowToAttach() {
    if (rank != Debugging.NO_RANK) {
      System.err.println(
          "huddle: "
              + (asThreads ? "the ranks wait" : "rank " + rank + " waits")
              + " for a debugger. Attach an IDE's, or: jdb -attach 127.0.0.1:"
              + (port == 0 ? "PORT" : port));
    }
  }
}
