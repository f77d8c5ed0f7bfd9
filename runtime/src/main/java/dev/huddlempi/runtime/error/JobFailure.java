package dev.huddlempi.runtime.error;

import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.launcher.rank.RankProcess;
import java.util.Optional;

/** Ends the job because of this rank, and says where the rank is. */
public final class JobFailure {
  private JobFailure() {}

  /** Such as "rank 2: ", or empty in a JVM that is not a rank. */
  public static String rankPrefix() {
    Optional<RankProcess> process = RankProcess.current();
    return process.isPresent() ? "rank " + process.get().rank() + ": " : "";
  }

  /** Puts the rank, this thread's MPI call and its source line in front of a problem. */
  public static String describe(String problem) {
    return rankPrefix() + CallSite.here() + " " + problem;
  }

  /** Ends the job, or this JVM if it is not a rank. Only the first failure is printed. */
  public static void abort(int status, String report) {
    abort(Outcome.ABORT, status, report);
  }

  public static void abort(Outcome outcome, int status, String report) {
    RankProcess.current().ifPresent(process -> process.fail(outcome, status, report));
    System.err.println(report);
    Runtime.getRuntime().halt(status);
  }
}
