package dev.huddlempi.collectives.schedule;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The sends and receives that one execution of a collective has started and not completed. */
final class PendingTransfers {
  private final Channel channel;
  private final int sequence;
  private final long signature;
  private final ArrayDeque<Send> sends = new ArrayDeque<>(0);
  private final ArrayDeque<Receive> receives = new ArrayDeque<>(0);

  PendingTransfers(Channel channel, int sequence, long signature) {
    this.channel = channel;
    this.sequence = sequence;
    this.signature = signature;
  }

  void send(Region data, int to) {
    Send send = channel.startSend(data, to, sequence, signature, false, false);
    if (!send.isMet()) {
      sends.add(send);
    }
  }

  void receive(LongFunction<Region> roomForSize, int from) {
    receives.add(channel.startReceive(roomForSize, from, sequence));
  }

  void receive(Region room, int from) {
    receives.add(channel.startReceive(room, from, sequence));
  }

  /** Checks and removes completed transfers, and returns an incomplete one, or null if none. */
  @Nullable Operation nextIncomplete(boolean sendsToo) {
    for (Receive next = receives.peek(); next != null; next = receives.peek()) {
      if (!next.isMet()) {
        return next;
      }
      check(receives.remove());
    }
    while (!sends.isEmpty() && sends.element().isMet()) {
      sends.remove();
    }
    return sendsToo ? sends.peek() : null;
  }

  private void check(Receive receive) {
    checkSignature(signature, receive.source(), receive.stamp());
    if (receive.messageBytes() > receive.roomBytes()) {
      throw MismatchException.ofSizes(
          receive.roomBytes(), receive.source(), receive.messageBytes());
    }
  }

  static void checkSignature(long own, int from, long theirs) {
    if (!Signature.accepts(own, theirs)) {
      throw MismatchException.ofCalls(own, from, theirs);
    }
  }

  /** Cancels the receives after a failure, so that no late message lands in a user buffer. */
  void cancel() {
    for (Receive receive : receives) {
      channel.endpoint().cancel(receive);
    }
    receives.clear();
    sends.clear();
  }

  /** For a deadlock report: adds the peers that the incomplete transfers wait for. */
  void explain(List<WaitDependency> dependencies) {
    List<WaitDependency> transfers = new ArrayList<>();
    receives.forEach(receive -> receive.explain(transfers));
    sends.forEach(send -> send.explain(transfers));
    for (WaitDependency transfer : transfers) {
      dependencies.add(Signature.waitingFor(channel, transfer.peer(), sequence, signature));
    }
  }
}
