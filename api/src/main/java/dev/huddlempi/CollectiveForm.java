package dev.huddlempi;

import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.schedule.Schedule;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.communicator.CheckedCollectives;
import dev.huddlempi.transport.protocol.Operation;
import java.util.function.Supplier;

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
    return new Request(
        communicator,
        Checking.ON
            ? CheckedCollectives.start(communicator.state, team, collective, check)
            : team.schedule(collective).start(),
        null);
  }

  static Plan persistent(
      Communicator communicator, Team team, Collective collective, BlockCheck check) {
    communicator.state.checkOpen();
    if (Checking.ON) {
      Supplier<Operation> checked =
          CheckedCollectives.plan(communicator.state, team, collective, check);
      return new Plan(communicator, () -> new Request(communicator, checked.get(), null));
    }
    Schedule schedule = team.schedulePersistent(collective);
    return new Plan(communicator, () -> new Request(communicator, schedule.start(), null));
  }
}
