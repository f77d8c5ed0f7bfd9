package dev.huddlempi.launcher;

/**
 * Tells each rank's JIT how to treat Huddle's own classes, and names no others.
 *
 * <p>Ranks keep all cores busy, so every second of compiling is taken from the program. The
 * optimising compiler would spend about half a second on the path of a message, to save tens of
 * nanoseconds a call, and the program's own loops would queue behind that. So Huddle's calls stay
 * with the quick compiler, and only its loops over data are optimised.
 */
public final class CompilerHints {
  static final String FILE_NAME = "compiler-hints";

  /**
   * A method that exceeds its node limit is given back to the quick compiler. A later rule
   * overrides an earlier one.
   */
  private static final String QUICK_COMPILER_ONLY =
      """
      MaxNodeLimit dev.huddlempi.*::* 1
      MaxNodeLimit mpi.*::* 1
      """;

  /** They get the JVM's usual limit back. */
  private static final String LOOPS_OVER_DATA =
      """
      MaxNodeLimit dev.huddlempi.collectives.reduce.*::apply* 80000
      MaxNodeLimit dev.huddlempi.transport.memory.RawCopy::copyRuns 80000
      MaxNodeLimit dev.huddlempi.transport.memory.RawCopy::copyBulk 80000
      MaxNodeLimit dev.huddlempi.External32::* 80000
      MaxNodeLimit dev.huddlempi.Op::* 80000
      CompileThresholdScaling dev.huddlempi.transport.memory.RawCopy::copyBulk 0.01
      """;

  /**
   * Otherwise the optimiser would copy the path of a call into each of the program's methods. A
   * direct access to a window never waits, and is short enough for that.
   */
  private static final String CALLS =
      """
      dontinline mpi.Comm::*
      dontinline mpi.Intracomm::*
      dontinline mpi.Request::*
      dontinline dev.huddlempi.PointToPoint::*
      dontinline dev.huddlempi.Collectives::*
      dontinline dev.huddlempi.ValueCollectives::*
      dontinline dev.huddlempi.Communicator::all*
      dontinline dev.huddlempi.Communicator::barrier
      dontinline dev.huddlempi.Request::await*
      dontinline dev.huddlempi.Request::test*
      dontinline dev.huddlempi.transport.Endpoint::await*
      dontinline dev.huddlempi.transport.Endpoint::poll*
      dontinline dev.huddlempi.transport.Channel::start*
      """;

  /**
   * In a burst of these calls no rank waits, so their own time counts. They are optimised after
   * 200,000 calls, when that has come to pay.
   */
  private static final String BURSTS =
      """
      MaxNodeLimit mpi.Comm::iSend 80000
      MaxNodeLimit mpi.Comm::iRecv 80000
      MaxNodeLimit mpi.Request::awaitEach 80000
      CompileThresholdScaling mpi.Comm::iSend 40.0
      CompileThresholdScaling mpi.Comm::iRecv 40.0
      CompileThresholdScaling mpi.Request::awaitEach 40.0
      """;

  /** Each is one instruction, but has too many arguments for the quick compiler to inline it. */
  private static final String MEMORY_ACCESS =
      """
      inline dev.huddlempi.agrona.UnsafeApi::*
      CompileThresholdScaling dev.huddlempi.agrona.UnsafeApi::* 50.0
      """;

  private CompilerHints() {}

  /** The text of a file for {@code -XX:CompileCommandFile}. */
  public static String text() {
    return "quiet\n" + QUICK_COMPILER_ONLY + LOOPS_OVER_DATA + CALLS + BURSTS + MEMORY_ACCESS;
  }
}
