package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.tool.TracedCall.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Who sent how much to whom, in the program's own messages and in collectives. */
final class Traffic {
  private final int size;
  private final Map<Integer, Tally> direct = new TreeMap<>();
  private final Map<Integer, Tally> collective = new TreeMap<>();

  record Pair(int from, int to, boolean inCollectives, long count, long bytes) {}

  Traffic(int size) {
    this.size = size;
  }

  void add(int rank, Operation op) {
    switch (op.kind()) {
      case SEND, PUT -> add(direct, rank, op.peer(), op.bytes());
      case GET -> add(direct, op.peer(), rank, op.bytes());
      case COLLECTIVE_SEND -> add(collective, rank, op.peer(), op.bytes());
      default -> {}
    }
  }

  /** A collective in shared memory has no messages. It counts the data that each rank needs. */
  void addShared(String call, int[] ranks, Operation op) {
    String name = call.toLowerCase(Locale.ROOT);
    boolean broadcasts = name.contains("bcast");
    boolean scans = name.contains("scan");
    for (int from : ranks) {
      for (int to : ranks) {
        boolean needed = op.tag() < 0 ? !scans || from < to : op.peer() == (broadcasts ? from : to);
        if (needed && from != to) {
          add(collective, from, to, op.bytes());
        }
      }
    }
  }

  private void add(Map<Integer, Tally> pairs, int from, int to, long bytes) {
    if (from >= 0 && to >= 0) {
      pairs.computeIfAbsent(from * size + to, absent -> new Tally()).add(bytes);
    }
  }

  List<Pair> pairs() {
    List<Pair> all = new ArrayList<>();
    for (boolean inCollectives : new boolean[] {false, true}) {
      (inCollectives ? collective : direct)
          .forEach(
              (pair, sent) ->
                  all.add(new Pair(pair / size, pair % size, inCollectives, sent.count, sent.sum)));
    }
    return all;
  }
}
