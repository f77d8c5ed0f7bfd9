package dev.huddlempi;

import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.PendingBuffers;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import org.jspecify.annotations.Nullable;

/** A message that a matched probe has set aside: only this handle can receive it, once. */
public final class Message {
  private final Communicator communicator;
  private final Status status;

  /** Null for a probe of {@link Mpi#PROC_NULL}. */
  private final @Nullable UnexpectedMessage claimed;

  private boolean received;

  Message(Communicator communicator, @Nullable UnexpectedMessage claimed) {
    this.communicator = communicator;
    this.claimed = claimed;
    status = claimed == null ? Status.FROM_NOBODY : claimed.outcome(Status.OF_MESSAGE);
  }

  public Status status() {
    return status;
  }

  public Status recv(Buf buf) {
    return irecv(buf).await();
  }

  public Request irecv(Buf buf) {
    Region room = buf.writable(communicator.state);
    if (received) {
      throw communicator.state.error(
          ErrorKind.REQUEST, "was given a message that has been received already.");
    }
    received = true;
    if (claimed == null) {
      return Request.completed(communicator, status);
    }
    Channel channel = communicator.state.channel;
    return new Request(
        communicator,
        Checking.ON
            ? PendingBuffers.addReceive(
                room, stage -> channel.startReceive(stage.apply(status.bytes()), claimed))
            : channel.startReceive(room, claimed),
        buf);
  }
}
