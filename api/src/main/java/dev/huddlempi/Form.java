package dev.huddlempi;

import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.schedule.MismatchException;
import dev.huddlempi.collectives.schedule.Schedule;
import dev.huddlempi.transport.memory.Regions;

/** One of the three ways to launch a collective. */
interface Form<R> {
  R launch(Communicator communicator, Team team, Collective collective, BlockCheck check);

  /** What a blocking collective returns. */
  @SuppressWarnings("NullAway") // Void has no other value
  static Void nothing() {
    return null;
  }

  static Void blocking(
      Communicator communicator, Team team, Collective collective, BlockCheck check) {
    communicator.checkOpen();
    if (Checking.ON) {
      RollCall.hold(communicator, team, collective.signature(), check);
    }
    try {
      team.run(collective);
      communicator.checkCopies();
      return nothing();
    } catch (MismatchException mismatch) {
      throw communicator.error(mismatch);
    }
  }

  static Request nonblocking(
      Communicator communicator, Team team, Collective collective, BlockCheck check) {
    communicator.checkOpen();
    return new Request(communicator, team.schedule(collective).start(), null)
        .watched(Regions.EMPTY, true);
  }

  static Plan persistent(
      Communicator communicator, Team team, Collective collective, BlockCheck check) {
    communicator.checkOpen();
    Schedule schedule = team.schedulePersistent(collective);
    return new Plan(
        communicator,
        () -> new Request(communicator, schedule.start(), null).watched(Regions.EMPTY, true));
  }
}
