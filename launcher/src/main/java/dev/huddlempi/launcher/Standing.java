package dev.huddlempi.launcher;

import dev.huddlempi.transport.segment.RankState;
import dev.huddlempi.transport.segment.Whereabouts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the launcher knows of one rank; {@code whereabouts} is null if it gave no answer. */
record Standing(
    int rank, int process, RankState state, boolean alive, @Nullable Whereabouts whereabouts) {
  List<Whereabouts.Wait> waits() {
    return whereabouts == null ? List.of() : whereabouts.waits();
  }

  List<Whereabouts.Want> wants() {
    return waits().stream().flatMap(wait -> wait.wants().stream()).toList();
  }

  List<Whereabouts.Held> held() {
    return whereabouts == null ? List.of() : whereabouts.held();
  }

  /** Whether it will send and receive no more. */
  boolean hasFinished() {
    return !alive
        || state == RankState.LEAVING
        || wants().stream().anyMatch(Whereabouts.Want::isFinalize);
  }
}
