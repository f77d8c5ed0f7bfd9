package dev.huddlempi;

import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;

/** The collectives of some team, in some form. */
final class CollectiveView<R> extends Collectives<R> {
  private final Communicator communicator;
  private final Team team;
  private final Form<R> form;

  CollectiveView(Communicator communicator, Team team, Form<R> form) {
    this.communicator = communicator;
    this.team = team;
    this.form = form;
  }

  @Override
  Communicator communicator() {
    return communicator;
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
