package dev.huddlempi.trace.tool;

import static dev.huddlempi.trace.tool.CallTable.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.tool.TracedCall.Completion;
import dev.huddlempi.trace.tool.TracedCall.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds the calls that each call needed: the send of a message, the receive of a rendezvous, and
 * the other ranks' calls of a collective. It holds only what is not yet matched.
 */
final class Dependencies {
  /** Keeps a program that only ever polls from being searched to its start for every message. */
  private static final int MAX_POLLS_AFTER_CAUSE = 1000;

  private final CallTable calls;
  private final Traffic traffic;
  private final Map<MessageKey, Message> messages = new HashMap<>();
  private final Map<PostKey, Integer> posts = new HashMap<>();
  private final Map<CollectiveKey, Collective> collectives = new HashMap<>();

  private record MessageKey(int from, int to, int id) {}

  private record PostKey(int rank, int post) {}

  private record CollectiveKey(long context, int sequence) {}

  /** The calls that take part in one message. */
  private static final class Message {
    int send = NONE;
    int sendDone = NONE;
    int post = NONE;
    int receive = NONE;
    boolean isRendezvous;
  }

  private static final class Collective {
    final List<Integer> entries = new ArrayList<>();
    final List<Integer> completions = new ArrayList<>();
    boolean usesMessages;
  }

  Dependencies(CallTable calls, Traffic traffic) {
    this.calls = calls;
    this.traffic = traffic;
  }

  void add(int call, List<Operation> operations) {
    int rank = calls.rank(call);
    for (int i = 0; i < operations.size(); i++) {
      Operation op = operations.get(i);
      switch (op.kind()) {
        case POST -> {
          if (!calls.line(call).isPoll) {
            posts.put(new PostKey(rank, op.post()), call);
          }
        }
        case SEND, SEND_DONE -> addToMessage(new MessageKey(rank, op.peer(), op.id()), call, op);
        case RECEIVE -> addToMessage(new MessageKey(op.peer(), rank, op.id()), call, op);
        case COLLECTIVE, COLLECTIVE_DONE -> {
          boolean sends =
              i + 1 < operations.size()
                  && operations.get(i + 1).kind() == EventKind.COLLECTIVE_SEND;
          addToCollective(call, op, sends);
        }
        default -> {}
      }
    }
    // Format 1 does not say which post a receive had, so no receive would ever remove it.
    if (operations.stream().anyMatch(op -> op.kind() == EventKind.RECEIVE && op.post() < 0)) {
      operations.forEach(op -> posts.remove(new PostKey(rank, op.post())));
    }
  }

  private void addToMessage(MessageKey key, int call, Operation op) {
    if (op.peer() < 0 || (op.kind() == EventKind.SEND_DONE && !messages.containsKey(key))) {
      return;
    }
    Message message = messages.computeIfAbsent(key, absent -> new Message());
    if (op.kind() == EventKind.SEND) {
      message.send = call;
      message.isRendezvous = op.completion() != Completion.NOWHERE;
      message.sendDone = op.completion() == Completion.IN_LATER_CALL ? NONE : call;
    } else if (op.kind() == EventKind.SEND_DONE) {
      message.sendDone = call;
    } else {
      message.receive = call;
      message.post = requireNonNullElse(posts.remove(new PostKey(key.to, op.post())), call);
    }
    if (message.send == NONE || message.receive == NONE) {
      return;
    }
    needs(message.receive, message.send);
    if (message.sendDone != NONE) {
      messages.remove(key);
      if (message.isRendezvous) {
        needs(message.sendDone, message.post);
      }
    }
  }

  /** The probes and tests right before a call have waited for the same thing as it. */
  private void needs(int call, int other) {
    if (calls.start(other) > calls.end(call)) {
      return;
    }
    calls.needs(call, other);
    int later = 0;
    for (int poll = calls.previous(call);
        poll != NONE && calls.line(poll).isPoll && calls.cause(poll) == NONE;
        poll = calls.previous(poll)) {
      if (calls.start(poll) >= calls.start(other) && ++later > MAX_POLLS_AFTER_CAUSE) {
        break;
      }
      calls.needs(poll, other);
    }
  }

  private void addToCollective(int call, Operation op, boolean sends) {
    if (op.context() == 0) {
      return;
    }
    CollectiveKey key = new CollectiveKey(op.context(), op.id());
    Collective collective = collectives.computeIfAbsent(key, absent -> new Collective());
    collective.usesMessages |= sends;
    if (op.kind() == EventKind.COLLECTIVE) {
      collective.entries.add(call);
    }
    if (op.kind() == EventKind.COLLECTIVE_DONE || op.completion() == Completion.IN_CALL) {
      collective.completions.add(call);
    }
    if (collective.completions.size() == op.post()) {
      collectives.remove(key);
      join(collective.entries, collective.completions);
      if (!collective.usesMessages && op.bytes() > 0) {
        int[] ranks = collective.entries.stream().mapToInt(calls::rank).toArray();
        traffic.addShared(calls.line(collective.entries.get(0)).site.call(), ranks, op);
      }
    }
  }

  /** A call that completes a collective has waited for the last rank to enter before it ended. */
  private void join(List<Integer> entries, List<Integer> completions) {
    TreeMap<Long, Integer> byStart = new TreeMap<>();
    entries.forEach(entry -> byStart.put(calls.start(entry), entry));
    for (int call : completions) {
      Map.Entry<Long, Integer> last = byStart.floorEntry(calls.end(call));
      if (last != null) {
        needs(call, last.getValue());
      }
    }
  }

  /** Joins what some rank has never completed, and the ranks' calls of Finalize. */
  void finish() {
    collectives.values().forEach(open -> join(open.entries, open.completions));
    List<Integer> finalizes =
        Arrays.stream(calls.lastCalls())
            .filter(call -> calls.line(call).isFinalize)
            .boxed()
            .toList();
    join(finalizes, finalizes);
  }
}
