package dev.huddlempi;

import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.schedule.Schedule;
import dev.huddlempi.runtime.check.BlockCheck;

/** One of the three ways to launch a collective. */
interface CollectiveForm<R> {
  R launch(Communicator communicator, Team team, Collective collective, BlockCheck check);

  /** What a blocking collective returns. */
  @SuppressWarnings("NullAway") // Void has no other value
  static Void nothing() {
    return null;
  }

  static Void blocking(
      Communicator communicator, Team team, Collective collective, BlockCheck check) {
    communicator.state.run(team, collective, check);
    return nothing();
  }

  static Request nonblocking(
      Communicator communicator, Team team, Collective collective, BlockCheck check) {
    communicator.state.checkOpen();
    return new Request(communicator, team.schedule(collective).start(), null).trackedForCheck();
  }

  static Plan persistent(
      Communicator communicator, Team team, Collective collective, BlockCheck check) {
    communicator.state.checkOpen();
    Schedule schedule = team.schedulePersistent(collective);
    return new Plan(
        communicator, () -> new Request(communicator, schedule.start(), null).trackedForCheck());
  }
}
