package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.Whereabouts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The messages of one run of a collective that are under way. */
final class Transfers {
  private final Channel channel;
  private final int sequence;
  private final long signature;
  private final ArrayDeque<Send> sends = new ArrayDeque<>(0);
  private final ArrayDeque<Incoming> receives = new ArrayDeque<>(0);

  private record Incoming(Receive receive, int from) {}

  Transfers(Channel channel, int sequence, long signature) {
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
    receives.add(new Incoming(channel.startReceive(roomForSize, from, sequence), from));
  }

  void receive(Region room, int from) {
    receives.add(new Incoming(channel.startReceive(room, from, sequence), from));
  }

  /** Checks and drops what has finished, and returns a transfer that has not, if there is one. */
  @Nullable Operation unfinished(boolean sendsToo) {
    for (Incoming next = receives.peek(); next != null; next = receives.peek()) {
      if (!next.receive.isMet()) {
        return next.receive;
      }
      check(receives.remove());
    }
    while (!sends.isEmpty() && sends.element().isMet()) {
      sends.remove();
    }
    return sendsToo ? sends.peek() : null;
  }

  private void check(Incoming incoming) {
    Receive receive = incoming.receive;
    checkSignature(signature, incoming.from, receive.stamp());
    if (receive.messageBytes() > receive.roomBytes()) {
      throw Disagreement.ofSizes(receive.roomBytes(), incoming.from, receive.messageBytes());
    }
  }

  static void checkSignature(long own, int from, long theirs) {
    if (!Signature.accepts(own, theirs)) {
      throw Disagreement.ofCalls(own, from, theirs);
    }
  }

  /** After a failure, keeps late messages out of buffers that the program has got back. */
  void abandon() {
    for (Incoming incoming : receives) {
      channel.endpoint().cancel(incoming.receive);
    }
    receives.clear();
    sends.clear();
  }

  /** Adds the peers that have yet to do their part. */
  void explain(List<WaitDependency> needs) {
    List<WaitDependency> transfers = new ArrayList<>();
    receives.forEach(incoming -> incoming.receive.explain(transfers));
    sends.forEach(send -> send.explain(transfers));
    for (WaitDependency transfer : transfers) {
      needs.add(
          new WaitDependency(
              Whereabouts.Verb.JOIN,
              channel,
              transfer.peer(),
              sequence,
              Signature.describe(signature)));
    }
  }
}
