package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;

/** The two halves of a nonblocking sendrecv. */
final class SendAndReceive extends Composite implements Request.Reporting {
  private final Operation receive;

  private SendAndReceive(Endpoint endpoint, Operation receive) {
    super(endpoint, 2);
    this.receive = receive;
  }

  static SendAndReceive of(Endpoint endpoint, Request send, Request receive) {
    SendAndReceive both = new SendAndReceive(endpoint, requireNonNull(receive.operation()));
    endpoint.enter();
    try {
      both.include(requireNonNull(send.operation()));
      both.include(both.receive);
      return both;
    } finally {
      endpoint.leave();
    }
  }

  @Override
  public Status status() {
    return receive instanceof Receive real ? real.outcome(Status.OF_MESSAGE) : Status.FROM_NOBODY;
  }
}
