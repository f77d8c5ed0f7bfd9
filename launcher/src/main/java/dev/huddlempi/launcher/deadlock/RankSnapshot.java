package dev.huddlempi.launcher.deadlock;

import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.transport.segment.RankState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the launcher knows of one rank; {@code whereabouts} is null if it gave no answer. */
record RankSnapshot(
    int rank, int processId, RankState state, boolean alive, @Nullable WaitReport whereabouts) {
  List<WaitReport.Wait> waits() {
    return whereabouts == null ? List.of() : whereabouts.waits();
  }

  List<WaitReport.Dependency> dependencies() {
    return waits().stream().flatMap(wait -> wait.dependencies().stream()).toList();
  }

  List<WaitReport.UnexpectedMessage> held() {
    return whereabouts == null ? List.of() : whereabouts.unexpected();
  }

  /** Whether it will send and receive no more. */
  boolean hasFinished() {
    return !alive
        || state == RankState.LEAVING
        || dependencies().stream().anyMatch(WaitReport.Dependency::isFinalize);
  }
}
