package dev.huddlempi.runtime.check;

import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.runtime.error.JobFailure;

/** Whether the job runs under {@code --check}. If it does not, the JIT drops every check. */
public final class Checking {
  public static final boolean ON = Boolean.getBoolean("huddle.check");

  private Checking() {}

  /** Ends the job. A finding is not an exception, so that no program can catch it. */
  public static void fail(String finding) {
    JobFailure.abort(Outcome.CHECK, 1, "huddle: check failed: " + finding);
  }

  /** Ends the job for a mistake in this thread's call, which the report names first. */
  public static void failHere(String problem) {
    fail(JobFailure.describe(problem));
  }

  /** Ends the job for a mistake in an earlier call of this rank, or in one of another thread. */
  static void failAt(String site, String problem) {
    fail(JobFailure.rankPrefix() + site + " " + problem);
  }
}
