package dev.huddlempi.tests.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A small MPI program, as a list of calls for each rank. Every rank ends with a wait for all. */
record RandomProgram(List<List<Call>> calls) {
  static final int RANKS = 4;
  static final int ANY = -1;

  enum Kind {
    SEND,
    ISEND,
    RECV,
    IRECV,
    PROBE,
    WAIT_ANY,
    WAIT_ALL,
    BARRIER,
    /** Adds 1 to a counter under an exclusive lock. */
    INCREMENT,
    /** Reads the counter under a shared lock. */
    READ
  }

  record Call(Kind kind, int peer, int tag) {}

  static RandomProgram of(long seed) {
    Random random = new Random(seed * 0x9e37_79b9_7f4a_7c15L);
    List<List<Call>> calls = Stream.<List<Call>>generate(ArrayList::new).limit(RANKS).toList();
    for (int step = 4 + random.nextInt(4); step > 0; step--) {
      int kind = random.nextInt(12);
      int rank = random.nextInt(RANKS);
      if (kind == 0) {
        calls.forEach(own -> own.add(new Call(Kind.BARRIER, 0, 0)));
      } else if (kind <= 2) {
        calls.get(rank).add(new Call(kind == 1 ? Kind.INCREMENT : Kind.READ, 0, 0));
        calls.get(random.nextInt(RANKS)).add(new Call(Kind.INCREMENT, 0, 0));
      } else {
        addMessage(calls, rank, random);
      }
    }
    calls.forEach(own -> own.add(new Call(Kind.WAIT_ALL, 0, 0)));
    return new RandomProgram(calls);
  }

  /** Most messages go to ranks 0 and 1, so that they race. */
  private static void addMessage(List<List<Call>> calls, int from, Random random) {
    int to = random.nextInt(5) == 0 ? random.nextInt(RANKS) : random.nextInt(2);
    to = to == from ? 1 - to % 2 : to;
    int tag = random.nextInt(4) / 3;
    calls.get(from).add(new Call(random.nextBoolean() ? Kind.SEND : Kind.ISEND, to, tag));
    int source = random.nextInt(5) == 0 ? from : ANY;
    int wanted = random.nextInt(3) == 0 ? ANY : tag;
    if (random.nextInt(8) == 0) {
      calls.get(to).add(new Call(Kind.PROBE, ANY, wanted));
    }
    calls.get(to).add(new Call(random.nextBoolean() ? Kind.RECV : Kind.IRECV, source, wanted));
    if (random.nextInt(5) == 0) {
      calls.get(to).add(new Call(Kind.WAIT_ANY, 0, 0));
    }
  }
}
