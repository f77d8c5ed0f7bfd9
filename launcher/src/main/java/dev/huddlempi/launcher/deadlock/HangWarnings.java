package dev.huddlempi.launcher.deadlock;

import dev.huddlempi.launcher.output.JobOutput;
import dev.huddlempi.launcher.process.RunningJob;
import java.util.Arrays;
import java.util.List;

/**
 * Tells the user who waits for whom in a job that probably hangs. A correct program may look like
 * that again and again, so a stall gets one warning, and warnings come ever further apart.
 */
public final class HangWarnings {
  private final DeadlockDetector detector;
  private final long jobStartNanos;
  private long notBefore;
  private long[] lastAnswers = new long[0];
  private String lastWarning = "";

  public HangWarnings(DeadlockDetector detector, long jobStartNanos) {
    this.detector = detector;
    this.jobStartNanos = jobStartNanos;
    notBefore = jobStartNanos;
  }

  public void warnIfNew(List<RunningJob> jobs, JobOutput output) throws InterruptedException {
    long now = System.nanoTime();
    if (now - notBefore < 0 || Arrays.equals(detector.lastAnswers(), lastAnswers)) {
      return;
    }
    lastAnswers = detector.lastAnswers();
    JobSnapshot snapshot = detector.snapshot(jobs);
    // Ranks that are all blocked outside MPI do not wait for each other.
    if (snapshot.ranks().stream().allMatch(rank -> rank.waits().isEmpty())) {
      return;
    }
    String warning = new DeadlockReport(snapshot).asWarning();
    // A snapshot takes time, in which the job may have gone on.
    if (!warning.equals(lastWarning) && detector.isStillStalled(jobs)) {
      output.report(warning);
      lastWarning = warning;
      notBefore = now + (now - jobStartNanos);
    }
  }
}
