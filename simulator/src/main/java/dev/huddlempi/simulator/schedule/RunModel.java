package dev.huddlempi.simulator.schedule;

import dev.huddlempi.simulator.protocol.ChoiceKind;
import dev.huddlempi.simulator.protocol.Event;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The coordinator's picture of one run, made from the ranks' events: its choices, and why. */
final class RunModel {
  private final Causality causality;
  private final Messages messages;
  private final Map<List<Long>, Choice> choices = new HashMap<>();
  private final Map<List<Long>, WindowPart> windows = new HashMap<>();
  private final List<Choice> decided = new ArrayList<>();

  /** The open choices that have options, or may get them without an offer; the oldest first. */
  private final TreeSet<Choice> offered =
      new TreeSet<>(
          Comparator.<Choice>comparingInt(choice -> choice.openedIn)
              .thenComparingInt(choice -> choice.rank)
              .thenComparingLong(choice -> choice.number));

  RunModel(int ranks) {
    causality = new Causality(ranks);
    messages = new Messages(ranks);
  }

  void apply(Event event) {
    int rank = event.rank();
    long[] words = event.words();
    int phase = causality.phase();
    switch (event.type()) {
      case OPENED -> open(new Choice(event, phase, causality.ofAction(rank)));
      case OFFERED -> offer(rank, words);
      case SENT ->
          messages.add(
              rank,
              event.intAt(0),
              words[1],
              event.intAt(2),
              event.intAt(3),
              phase,
              causality.ofAction(rank));
      case MATCHED -> messages.match(event.intAt(1), rank, event.intAt(2), words[0]);
      case OBSERVED -> {
        causality.learn(rank, messages.pastOf(event.intAt(1), rank, event.intAt(2)));
        causality.learn(rank, pastOfDecision(rank, words[0]));
      }
      case COMPLETED -> {
        Choice lacking = choices.get(List.of((long) rank, words[0]));
        if (lacking != null && lacking.decidedIn != Choice.UNDECIDED) {
          lacking.noteLate(
              Causality.union(causality.ofPhase(phase), messages.pastOfReceived(rank, words[1])));
        }
      }
      case UNLOCKED ->
          window(words[0], words[1]).unlock(words[2] != 0, causality.ofAction(rank), phase);
      case ENTERED -> causality.enterCollective(rank, words[0], words[1], event.intAt(2));
      case SYNCHRONISED -> causality.synchronise(rank);
      default -> throw new IllegalArgumentException(event.type() + " changes no choice");
    }
  }

  private WindowPart window(long context, long target) {
    return windows.computeIfAbsent(List.of(context, target), first -> new WindowPart());
  }

  private BitSet pastOfDecision(int rank, long number) {
    Choice choice = choices.get(List.of((long) rank, number));
    return choice == null || choice.decidedIn == Choice.UNDECIDED
        ? Causality.NOTHING
        : causality.ofPhase(choice.decidedIn);
  }

  private void open(Choice choice) {
    choices.put(List.of((long) choice.rank, choice.number), choice);
    if (choice.kind.isOfWindow()) {
      window(choice.context, choice.peer).request(choice, causality.phase());
      offered.add(choice);
    }
  }

  private void offer(int rank, long[] words) {
    offered.removeIf(choice -> choice.rank == rank && !choice.kind.isOfWindow());
    for (int at = 0; at < words.length; at += 2 + (int) words[at + 1]) {
      Choice choice = choices.get(List.of((long) rank, words[at]));
      List<Integer> options = new ArrayList<>();
      for (int i = 0; i < words[at + 1]; i++) {
        options.add((int) words[at + 2 + i]);
      }
      if (choice != null) {
        if (choice.kind.isOfMessage()) {
          // The oldest message comes first, so that a run with no picks of its own starves nobody.
          options.sort(Comparator.comparingInt(sender -> phaseOfMessage(choice, sender)));
        }
        choice.options = List.copyOf(options);
        offered.add(choice);
      }
    }
  }

  private int phaseOfMessage(Choice choice, int sender) {
    Messages.Message message = messages.offeredTo(choice, sender);
    return message == null ? Integer.MAX_VALUE : message.phase;
  }

  /** The open choices at the end of a phase, the oldest first. */
  Collection<Choice> endPhase() {
    // Options come and go within a phase as frames happen to arrive, so only these ones count.
    offered.forEach(choice -> choice.offer(choice.options, causality.phase()));
    return offered;
  }

  int phase() {
    return causality.phase();
  }

  void decide(Choice choice, int option) {
    BitSet past =
        Causality.union(choice.past, causality.ofPhase(choice.offeredIn.getOrDefault(option, 0)));
    if (choice.kind.isOfMessage() && option != ChoiceKind.NONE) {
      past = Causality.union(past, Messages.pastOf(messages.offeredTo(choice, option)));
    } else if (choice.kind.isOfWindow()) {
      past =
          Causality.union(past, window(choice.context, choice.peer).pastOfGrant(choice, causality));
    }
    choice.decidedIn = causality.beginPhase(past);
    offered.remove(choice);
    decided.add(choice);
    if (choice.kind.isOfWindow()) {
      window(choice.context, choice.peer).grant(choice, causality);
    }
  }

  /** At the end of the run: the steps whose choices could have waited for another option. */
  BitSet stepsWithLateOptions() {
    messages.findLateSenders(decided);
    BitSet steps = new BitSet();
    decided.stream()
        .filter(choice -> choice.hasLateOption)
        .forEach(choice -> steps.set(choice.step));
    return steps;
  }
}
