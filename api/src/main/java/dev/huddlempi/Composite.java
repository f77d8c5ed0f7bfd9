package dev.huddlempi;

import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.ArrayList;
import java.util.List;

/** An operation that is done when all its parts are. Its methods need the endpoint owned. */
class Composite extends Operation {
  private final Endpoint endpoint;
  private final List<Operation> awaited = new ArrayList<>();
  private int unfinished;

  Composite(Endpoint endpoint, int parts) {
    this.endpoint = endpoint;
    unfinished = parts;
  }

  /** Adds to the number of parts that are still to be included. */
  final void expect(int parts) {
    unfinished += parts;
  }

  /** Counts a part as done once it is, after running an action. */
  final void include(Operation part, Runnable action) {
    Runnable finish =
        () -> {
          action.run();
          if (--unfinished == 0) {
            complete(endpoint.protocol());
          }
        };
    if (part.isMet()) {
      finish.run();
    } else {
      awaited.add(part);
      part.whenDone(finish);
    }
  }

  final void include(Operation part) {
    include(part, () -> {});
  }

  @Override
  public final void explain(List<WaitDependency> needs) {
    awaited.forEach(part -> part.explain(needs));
  }
}
