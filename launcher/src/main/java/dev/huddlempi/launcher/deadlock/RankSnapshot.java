package dev.huddlempi.launcher.deadlock;

import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.transport.segment.RankState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the launcher knows of one rank at one moment.
 *
 * @param rank counts on through the spawned jobs, so that it is unique in a report
 * @param report null if the rank gave no answer
 */
record RankSnapshot(int rank, RankState state, boolean alive, @Nullable WaitReport report) {
  List<WaitReport.Wait> waits() {
    return report == null ? List.of() : report.waits();
  }

  List<WaitReport.Dependency> dependencies() {
    return waits().stream().flatMap(wait -> wait.dependencies().stream()).toList();
  }

  List<WaitReport.UnexpectedMessage> unexpected() {
    return report == null ? List.of() : report.unexpected();
  }

  /** Whether the rank will send and receive no more. */
  boolean hasFinished() {
    return !alive
        || state == RankState.LEAVING
        || dependencies().stream().anyMatch(WaitReport.Dependency::isFinalize);
  }
}
