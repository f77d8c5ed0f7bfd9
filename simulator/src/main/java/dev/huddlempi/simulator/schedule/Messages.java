package dev.huddlempi.simulator.schedule;

import dev.huddlempi.simulator.protocol.ChoiceKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The program's messages in one run: who sent each after which decisions, and what took it. */
final class Messages {
  private final int ranks;
  private final Map<Route, Queue> queues = new HashMap<>();
  private final Map<Key, Message> byId = new HashMap<>();
  private final Map<List<Long>, Message> byReceive = new HashMap<>();

  private record Route(int from, int to, long context) {}

  private record Key(int from, int to, int id) {}

  /** The messages of one route in the order of their sending. */
  private static final class Queue {
    final List<Message> messages = new ArrayList<>();

    /** All messages before this index have been received. */
    int firstUnreceived;

    /** All before this index went to receives that are older than the last choice looked at. */
    int firstLate;
  }

  static final class Message {
    final int tag;
    final int phase;
    final BitSet past;

    /** The number of the receive that has taken it. */
    private long receive = Long.MAX_VALUE;

    private Message(int tag, int phase, BitSet past) {
      this.tag = tag;
      this.phase = phase;
      this.past = past;
    }

    private boolean fits(Choice choice) {
      return receive >= choice.number && (choice.tag == ChoiceKind.ANY || choice.tag == tag);
    }
  }

  Messages(int ranks) {
    this.ranks = ranks;
  }

  void add(int from, int to, long context, int tag, int id, int phase, BitSet past) {
    Message message = new Message(tag, phase, past);
    queues
        .computeIfAbsent(new Route(from, to, context), first -> new Queue())
        .messages
        .add(message);
    byId.put(new Key(from, to, id), message);
  }

  void match(int from, int to, int id, long receive) {
    Message message = byId.get(new Key(from, to, id));
    if (message != null) {
      message.receive = receive;
      byReceive.put(List.of((long) to, receive), message);
    }
  }

  BitSet pastOf(int from, int to, int id) {
    return pastOf(byId.get(new Key(from, to, id)));
  }

  BitSet pastOfReceived(int rank, long receive) {
    return pastOf(byReceive.get(List.of((long) rank, receive)));
  }

  static BitSet pastOf(@Nullable Message message) {
    return message == null ? Causality.NOTHING : message.past;
  }

  /** The message that a receive or probe would get from a sender now. */
  @Nullable Message offeredTo(Choice choice, int sender) {
    Queue queue = queues.get(new Route(sender, choice.rank, choice.context));
    if (queue == null) {
      return null;
    }
    for (int i = queue.firstUnreceived; i < queue.messages.size(); i++) {
      Message message = queue.messages.get(i);
      if (message.receive != Long.MAX_VALUE) {
        queue.firstUnreceived += i == queue.firstUnreceived ? 1 : 0;
      } else if (message.fits(choice)) {
        return message;
      }
    }
    return null;
  }

  /** At the end of a run, shows each decided receive and probe the senders that it has missed. */
  void findLateSenders(List<Choice> decided) {
    List<Choice> oldestFirst =
        decided.stream()
            .filter(choice -> choice.kind.isOfMessage())
            .sorted(Comparator.comparingLong(choice -> choice.number))
            .toList();
    for (Choice choice : oldestFirst) {
      for (int sender = 0; sender < ranks; sender++) {
        Queue queue = queues.get(new Route(sender, choice.rank, choice.context));
        if (queue != null
            && (choice.peer == ChoiceKind.ANY || choice.peer == sender)
            && !choice.options.contains(sender)) {
          noteFirstFitting(queue, choice);
        }
      }
    }
  }

  private static void noteFirstFitting(Queue queue, Choice choice) {
    for (int i = queue.firstLate; i < queue.messages.size(); i++) {
      Message message = queue.messages.get(i);
      if (message.receive < choice.number) {
        queue.firstLate += i == queue.firstLate ? 1 : 0;
      } else if (message.fits(choice) || message.past.get(choice.decidedIn)) {
        // All later messages of a sender depend on whatever this one does.
        choice.noteLate(message.past);
        return;
      }
    }
  }
}
