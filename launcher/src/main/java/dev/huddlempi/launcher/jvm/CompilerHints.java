package dev.huddlempi.launcher.jvm;

import java.util.List;

/**
 * Tells each rank's JIT how to treat Huddle's own classes, and names no others.
 *
 * <p>Ranks keep all cores busy, so every second of compiling is taken from the program. Method by
 * method, the optimising compiler would spend half a second on the path of a message, and the
 * program's own loops would queue behind that. So Huddle's code stays with the quick compiler. Only
 * a call that has been made 200,000 times is optimised, in one piece with all that it runs.
 */
public final class CompilerHints {
  public static final String FILE_NAME = "compiler-hints";

  /** A method that exceeds its node limit is given back to the quick compiler. */
  private static final List<String> QUICK_ONLY =
      List.of("MaxNodeLimit %s 1", "CompileThresholdScaling %s 0.5", "dontinline %s false");

  private static final List<String> AS_USUAL = List.of("MaxNodeLimit %s 80000");

  private static final List<String> OPTIMISED_LATE =
      List.of("MaxNodeLimit %s 80000", "CompileThresholdScaling %s 40.0");

  /** Otherwise the optimiser would inline the path of a call into each of the program's methods. */
  private static final List<String> KEPT_APART = List.of("dontinline %s");

  private static final List<String> ALL = List.of("dev.huddlempi.*::*", "mpi.*::*");

  private static final List<String> LOOPS_OVER_DATA =
      List.of(
          "dev.huddlempi.collectives.reduce.*::apply*",
          "dev.huddlempi.transport.unsafe.RawCopy::copyRuns",
          "dev.huddlempi.transport.unsafe.RawCopy::copyBulk",
          "dev.huddlempi.transport.memory.*::visit",
          "dev.huddlempi.runtime.datatype.External32::*",
          "dev.huddlempi.Op::*");

  /** The entry points. Window accesses are left out: they are short enough to inline anywhere. */
  private static final List<String> CALLS =
      List.of(
          "mpi.Comm::*",
          "mpi.Intracomm::*",
          "dev.huddlempi.Collectives::*",
          "dev.huddlempi.Comm::*",
          "dev.huddlempi.Communicator::*");

  /** Small helpers that the patterns in {@link #CALLS} also match, and that are no entry points. */
  private static final List<String> HELPERS_OF_CALLS =
      List.of(
          "mpi.Comm::api",
          "mpi.Comm::blocking",
          "mpi.Comm::messages",
          "mpi.Comm::pattern",
          "dev.huddlempi.Collectives::root*",
          "dev.huddlempi.Collectives::launch",
          "dev.huddlempi.Communicator::launch",
          "dev.huddlempi.Communicator::rank",
          "dev.huddlempi.Communicator::size",
          "dev.huddlempi.Communicator::state",
          "dev.huddlempi.Communicator::team");

  /**
   * Waits are long, and gain nothing from being inlined into their callers. A memory access is one
   * instruction, but has too many arguments for the quick compiler to inline it unasked.
   */
  private static final String SINGLE_RULES =
      """
      dontinline dev.huddlempi.Request::await*
      dontinline dev.huddlempi.Request::test*
      dontinline dev.huddlempi.transport.progress.Endpoint::await*
      dontinline dev.huddlempi.transport.progress.Backoff::yieldCore
      inline dev.huddlempi.agrona.UnsafeApi::*
      CompileThresholdScaling dev.huddlempi.agrona.UnsafeApi::* 50.0
      inline dev.huddlempi.transport.unsafe.NativeMemory::*
      CompileThresholdScaling dev.huddlempi.transport.unsafe.NativeMemory::* 50.0
      inline dev.huddlempi.transport.unsafe.RawCopy::*Long
      CompileThresholdScaling dev.huddlempi.transport.unsafe.RawCopy::copyBulk 0.01
      """;

  private CompilerHints() {}

  /**
   * The text of a file for {@code -XX:CompileCommandFile}, where a later rule wins. When ranks
   * outnumber cores, a context switch costs far more than a call, so no call is optimised.
   */
  public static String text(boolean ranksOutnumberCores) {
    return "quiet\n"
        + apply(QUICK_ONLY, ALL)
        + apply(AS_USUAL, LOOPS_OVER_DATA)
        + apply(KEPT_APART, CALLS)
        + (ranksOutnumberCores ? "" : apply(OPTIMISED_LATE, CALLS))
        + apply(QUICK_ONLY, HELPERS_OF_CALLS)
        + SINGLE_RULES;
  }

  private static String apply(List<String> rules, List<String> methods) {
    StringBuilder lines = new StringBuilder();
    for (String method : methods) {
      for (String rule : rules) {
        lines.append(rule.replace("%s", method)).append('\n');
      }
    }
    return lines.toString();
  }
}
