package dev.huddlempi.tests.explore;

import static dev.huddlempi.tests.explore.RandomProgram.ANY;
import static dev.huddlempi.tests.explore.RandomProgram.RANKS;

import dev.huddlempi.tests.explore.RandomProgram.Call;
import dev.huddlempi.tests.explore.RandomProgram.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A serial model of MPI that tries every interleaving of a program's steps. A call is known by its
 * id: 100 times its rank, plus its index. An outcome maps the id of each call that learns something
 * to what it learns: the id of a send, the id of a request, or the counter's value.
 */
final class BruteForce {
  final Set<String> outcomes = new TreeSet<>();
  boolean deadlocks;

  private final RandomProgram program;
  private final boolean buffered;
  private final Set<State> visited = new HashSet<>();

  /** A rank has started the call at its position, and every one before it has returned. */
  private record State(List<Integer> positions, Map<Integer, Integer> learnt) {}

  BruteForce(RandomProgram program, boolean buffered) {
    this.program = program;
    this.buffered = buffered;
    visit(new State(Collections.nCopies(RANKS, 0), new TreeMap<>()));
  }

  private Call call(int id) {
    return program.calls().get(id / 100).get(id % 100);
  }

  private void visit(State state) {
    if (!visited.add(state)) {
      return;
    }
    List<State> next = new ArrayList<>();
    boolean finished = true;
    for (int rank = 0; rank < RANKS; rank++) {
      if (state.positions.get(rank) < program.calls().get(rank).size()) {
        finished = false;
        addMatches(state, rank, next);
        addReturns(state, 100 * rank + state.positions.get(rank), next);
      }
    }
    if (finished) {
      outcomes.add(state.learnt.toString());
    }
    deadlocks |= !finished && next.isEmpty();
    next.forEach(this::visit);
  }

  /** The calls of some kinds that a rank has started, in their order. */
  private List<Integer> started(State state, int rank, Kind... kinds) {
    List<Integer> ids = new ArrayList<>();
    for (int i = 0; i <= state.positions.get(rank) && i < program.calls().get(rank).size(); i++) {
      if (List.of(kinds).contains(call(100 * rank + i).kind())) {
        ids.add(100 * rank + i);
      }
    }
    return ids;
  }

  private boolean isReceived(State state, int send) {
    return started(state, call(send).peer(), Kind.RECV, Kind.IRECV).stream()
        .anyMatch(receive -> state.learnt.getOrDefault(receive, -1) == send);
  }

  private boolean fits(int receive, int send) {
    return call(send).peer() == receive / 100
        && (call(receive).peer() == ANY || call(receive).peer() == send / 100)
        && (call(receive).tag() == ANY || call(receive).tag() == call(send).tag());
  }

  /** The sends that a receive or probe may match: no message or receive is overtaken. */
  private List<Integer> candidates(State state, int receive) {
    List<Integer> sends = new ArrayList<>();
    for (int sender = 0; sender < RANKS; sender++) {
      started(state, sender, Kind.SEND, Kind.ISEND).stream()
          .filter(send -> fits(receive, send) && !isReceived(state, send))
          .findFirst()
          .filter(
              send ->
                  started(state, receive / 100, Kind.RECV, Kind.IRECV).stream()
                      .noneMatch(
                          other ->
                              other < receive
                                  && !state.learnt.containsKey(other)
                                  && fits(other, send)))
          .ifPresent(sends::add);
    }
    return sends;
  }

  private void addMatches(State state, int rank, List<State> next) {
    for (int receive : started(state, rank, Kind.RECV, Kind.IRECV)) {
      if (!state.learnt.containsKey(receive)) {
        candidates(state, receive).forEach(send -> next.add(learn(state, receive, send)));
      }
    }
  }

  private boolean isComplete(State state, int id) {
    return call(id).kind() == Kind.SEND || call(id).kind() == Kind.ISEND
        ? buffered || isReceived(state, id)
        : state.learnt.containsKey(id);
  }

  private void addReturns(State state, int id, List<State> next) {
    int rank = id / 100;
    List<Integer> active = started(state, rank, Kind.ISEND, Kind.IRECV);
    started(state, rank, Kind.WAIT_ANY).forEach(wait -> active.remove(state.learnt.get(wait)));
    boolean returns =
        switch (call(id).kind()) {
          case ISEND, IRECV -> true;
          case SEND, RECV -> isComplete(state, id);
          case WAIT_ALL -> active.stream().allMatch(request -> isComplete(state, request));
          case WAIT_ANY -> active.isEmpty();
          case BARRIER -> allHaveReached(state, started(state, rank, Kind.BARRIER).size());
          case PROBE, INCREMENT, READ -> false;
        };
    if (returns) {
      next.add(advance(state, rank));
    }
    List<Integer> answers =
        switch (call(id).kind()) {
          case PROBE -> candidates(state, id).stream().map(send -> send / 100).toList();
          case WAIT_ANY -> active.stream().filter(request -> isComplete(state, request)).toList();
          case INCREMENT, READ ->
              List.of(
                  (int)
                      state.learnt.keySet().stream()
                          .filter(each -> call(each).kind() == Kind.INCREMENT)
                          .count());
          default -> List.of();
        };
    answers.forEach(answer -> next.add(advance(learn(state, id, answer), rank)));
  }

  private boolean allHaveReached(State state, int barriers) {
    for (int rank = 0; rank < RANKS; rank++) {
      if (started(state, rank, Kind.BARRIER).size() < barriers) {
        return false;
      }
    }
    return true;
  }

  private static State learn(State state, int id, int value) {
    Map<Integer, Integer> learnt = new TreeMap<>(state.learnt);
    learnt.put(id, value);
    return new State(state.positions, learnt);
  }

  private static State advance(State state, int rank) {
    List<Integer> positions = new ArrayList<>(state.positions);
    positions.set(rank, positions.get(rank) + 1);
    return new State(positions, state.learnt);
  }
}
