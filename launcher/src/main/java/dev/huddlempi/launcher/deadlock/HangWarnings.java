package dev.huddlempi.launcher.deadlock;

import dev.huddlempi.launcher.job.JobManager;
import java.util.Arrays;
import java.util.List;

/**
 * Tells the user who waits for whom in a job that probably hangs. A correct program may look like
 * that again and again, so a stall gets one warning, and warnings come ever further apart.
 */
public final class HangWarnings {
  private final JobManager crews;
  private final DeadlockDetector inquiry;
  private final long start;
  private long notBefore;
  private long[] surveyedMarks = new long[0];
  private String lastWarning = "";

  /** {@code start} is when the job began, by {@link System#nanoTime}. */
  public HangWarnings(JobManager crews, DeadlockDetector inquiry, long start) {
    this.crews = crews;
    this.inquiry = inquiry;
    this.start = start;
    notBefore = start;
  }

  public void warnIfNew() throws InterruptedException {
    long now = System.nanoTime();
    if (now - notBefore < 0 || Arrays.equals(inquiry.marks(), surveyedMarks)) {
      return;
    }
    surveyedMarks = inquiry.marks();
    List<RankSnapshot> standings = inquiry.survey();
    // Ranks that are all blocked outside MPI do not wait for each other.
    if (standings.stream().allMatch(standing -> standing.waits().isEmpty())) {
      return;
    }
    String warning = DeadlockReport.warning(standings, inquiry.legend());
    if (!warning.equals(lastWarning)) {
      crews.tell(warning);
      lastWarning = warning;
      notBefore = now + (now - start);
    }
  }
}
