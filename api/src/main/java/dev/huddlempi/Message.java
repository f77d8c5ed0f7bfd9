package dev.huddlempi;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import org.jspecify.annotations.Nullable;

/** A message that a matched probe has set aside: only this handle can receive it, once. */
public final class Message {
  private final Communicator communicator;
  private final Status status;

  /** Null for a probe of {@link Mpi#PROC_NULL}. */
  private final @Nullable UnexpectedMessage arrival;

  private boolean received;

  Message(Communicator communicator, @Nullable UnexpectedMessage arrival) {
    this.communicator = communicator;
    this.arrival = arrival;
    status = arrival == null ? Status.FROM_NOBODY : arrival.outcome(Status.OF_MESSAGE);
  }

  public Status status() {
    return status;
  }

  public Status recv(Buf buf) {
    return irecv(buf).await();
  }

  public Request irecv(Buf buf) {
    Region room = communicator.writable(buf);
    if (received) {
      throw communicator.error(
          ErrorClass.REQUEST, "was given a message that has been received already.");
    }
    received = true;
    if (arrival == null) {
      return Request.completed(communicator, status);
    }
    Channel channel = communicator.channel();
    return new Request(
        communicator,
        Checking.ON
            ? InFlight.addReceive(
                room, stage -> channel.startReceive(stage.apply(status.bytes()), arrival))
            : channel.startReceive(room, arrival),
        buf);
  }
}
