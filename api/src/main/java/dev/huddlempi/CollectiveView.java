package dev.huddlempi;

import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.communicator.CommunicatorState;

/** The collectives of some team, in some form. */
final class CollectiveView<R> extends Collectives<R> {
  private final Communicator communicator;
  private final Team team;
  private final CollectiveForm<R> form;

  CollectiveView(Communicator communicator, Team team, CollectiveForm<R> form) {
    this.communicator = communicator;
    this.team = team;
    this.form = form;
  }

  @Override
  CommunicatorState state() {
    return communicator.state;
  }

  @Override
  Team team() {
    return team;
  }

  @Override
  R launch(Collective collective, BlockCheck check) {
    return form.launch(communicator, team, collective, check);
  }
}
