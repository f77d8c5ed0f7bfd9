package dev.huddlempi;

import dev.huddlempi.runtime.check.CallSiteFile;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Leaks;
import dev.huddlempi.runtime.check.PendingBuffers;
import dev.huddlempi.runtime.datatype.TypeStamp;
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

  /** {@code taken} is false for a plain probe, which only looks at the status. */
  Message(Communicator communicator, @Nullable UnexpectedMessage claimed, boolean taken) {
    this.communicator = communicator;
    this.claimed = claimed;
    status = claimed == null ? Status.FROM_NOBODY : claimed.outcome(Status.OF_MESSAGE);
    if (Checking.ON && claimed != null && taken) {
      int sender = communicator.state.channel.link(status.source()).processId();
      Leaks.add(
          this,
          site ->
              "the message that %s took from %s was never received"
                  .formatted(site, CallSiteFile.describe(sender, TypeStamp.site(status.stamp()))));
    }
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
    if (Checking.ON) {
      Leaks.remove(this);
    }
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
