package dev.huddlempi.simulator.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.simulator.protocol.ChoiceKind;
import dev.huddlempi.simulator.protocol.Event;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A choice of one rank, as the coordinator sees it. */
final class Choice {
  static final int UNDECIDED = -1;

  final int rank;
  final long number;
  final ChoiceKind kind;
  final long context;
  final int peer;
  final int tag;
  final long low;
  final long high;
  final String site;

  /** The phase in which the rank has opened it, and the decisions that led there. */
  final int openedIn;

  final BitSet past;

  /** The phase in which each option has first appeared. */
  final Map<Integer, Integer> offeredIn = new HashMap<>();

  /** The options that this run must not take, since other runs do. */
  final Set<Integer> passedOver = new HashSet<>();

  /** The options as of now. Once the choice is decided, they stay as they were. */
  List<Integer> options = List.of();

  /** The phase that its decision has begun. */
  int decidedIn = UNDECIDED;

  /** The step that has decided it. */
  int step;

  /** Whether an option has appeared too late that does not depend on the decision. */
  boolean hasLateOption;

  Choice(Event opened, int phase, BitSet past) {
    rank = opened.rank();
    number = opened.words()[0];
    kind = ChoiceKind.values()[opened.intAt(1)];
    context = opened.words()[2];
    peer = opened.intAt(3);
    tag = opened.intAt(4);
    low = opened.words()[5];
    high = opened.words()[6];
    site = new String(opened.bytes(), UTF_8);
    openedIn = phase;
    this.past = past;
  }

  void offer(List<Integer> current, int phase) {
    options = current;
    current.forEach(option -> offeredIn.putIfAbsent(option, phase));
  }

  List<Integer> openOptions() {
    return passedOver.isEmpty()
        ? options
        : options.stream().filter(option -> !passedOver.contains(option)).toList();
  }

  /** Whether it is a poll that can only fail. */
  boolean mustFail() {
    return kind != ChoiceKind.ONE_MORE && options.equals(List.of(ChoiceKind.NONE));
  }

  /** Notes an option that has appeared after the decision, with the decisions that it needed. */
  void noteLate(BitSet optionsPast) {
    hasLateOption |= !optionsPast.get(decidedIn) && !(kind.isRepeated() && mustFail());
  }
}
