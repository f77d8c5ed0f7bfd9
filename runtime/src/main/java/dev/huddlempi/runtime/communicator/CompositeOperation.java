package dev.huddlempi.runtime.communicator;

import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation that is complete when all its parts are. Adding a part needs the endpoint's lock.
 */
public class CompositeOperation extends Operation {
  private final Endpoint endpoint;
  private final List<Operation> awaited = new ArrayList<>();
  private int unfinished;
  private @Nullable Receive reported;

  public CompositeOperation(Endpoint endpoint, int parts) {
    this.endpoint = endpoint;
    unfinished = parts;
  }

  /** If the last of the parts is a receive, as in a sendrecv, the whole reports its outcome. */
  public static CompositeOperation allOf(Endpoint endpoint, Operation... parts) {
    CompositeOperation whole = new CompositeOperation(endpoint, parts.length);
    whole.reported = parts[parts.length - 1] instanceof Receive receive ? receive : null;
    endpoint.enter();
    try {
      for (Operation part : parts) {
        whole.include(part);
      }
      return whole;
    } finally {
      endpoint.leave();
    }
  }

  /** The operation, or one in its place if it is the complete send that all requests share. */
  public static Operation distinct(Endpoint endpoint, Operation operation) {
    return operation == Send.SENT ? allOf(endpoint, operation) : operation;
  }

  /** What a complete operation has received; null if it is no receive. */
  public <S> @Nullable S outcome(Receive.Outcome<S> factory) {
    return reported == null ? null : reported.outcome(factory);
  }

  /** Adds to the number of parts that are still to be included. */
  public final void expect(int parts) {
    unfinished += parts;
  }

  /** Once the part is complete, runs an action and counts the part. */
  public final void include(Operation part, Runnable action) {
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

  public final void include(Operation part) {
    include(part, () -> {});
  }

  @Override
  public final void explain(List<WaitDependency> needs) {
    awaited.forEach(part -> part.explain(needs));
  }
}
