package dev.huddlempi.tests.sweep;

import dev.huddlempi.Buf;
import dev.huddlempi.Collectives;
import dev.huddlempi.Comm;
import dev.huddlempi.Op;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Every rank's data for one type and count, and the means to run a call on it in each form. */
final class Bench {
  private static final int ROUNDS = 2;

  final Comm comm;
  final int rank;
  final int size;
  final int count;
  private final ModelType model;
  private final boolean derived;
  private final int itemBytes;
  private final byte[][][] data;
  private final Map<Op, byte[][][]> prefixes = new HashMap<>();
  private int slots;

  private enum Form {
    BLOCKING,
    NONBLOCKING,
    PERSISTENT
  }

  /** With {@code derived}, the buffers differ in shape from each other and from rank to rank. */
  Bench(Comm comm, ModelType model, int count, boolean derived) {
    this.comm = comm;
    this.model = model;
    this.count = count;
    this.derived = derived;
    rank = comm.rank();
    size = comm.size();
    int elements = derived ? 2 : 1;
    itemBytes = elements * model.bytes();
    data = new byte[ROUNDS][size][];
    for (int round = 0; round < ROUNDS; round++) {
      for (int owner = 0; owner < size; owner++) {
        data[round][owner] = model.random(elements * (count + 2 * size), round * size + owner);
      }
    }
  }

  /** The count of a block in the v forms; some are empty. */
  int unevenCount(int block) {
    return block % 3 == 1 ? 0 : count + block % size;
  }

  Slot slot(int items) {
    return new Slot(derived ? Shape.derived(rank + slots++) : Shape.PLAIN, model.type(), items);
  }

  /** Some of a rank's items. Each variant, up to the number of ranks, gives others. */
  Slot.Content data(int owner, int variant, int items) {
    return round -> part(data[round][owner], variant, items);
  }

  /** The same items, combined over the ranks from 0 to {@code last}. */
  Slot.Content fold(Op op, int last, int variant, int items) {
    byte[][][] folds = prefixes.computeIfAbsent(op, this::foldInRankOrder);
    return round -> part(folds[round][last], variant, items);
  }

  private Buf part(byte[] packed, int offset, int items) {
    return Buf.of(packed).slice((long) offset * itemBytes, (long) items * itemBytes);
  }

  private byte[][][] foldInRankOrder(Op op) {
    byte[][][] folds = new byte[ROUNDS][size][];
    for (int round = 0; round < ROUNDS; round++) {
      folds[round][0] = data[round][0];
      for (int last = 1; last < size; last++) {
        folds[round][last] = model.combine(op, folds[round][last - 1], data[round][last]);
      }
    }
    return folds;
  }

  /** Makes a call in each form, and checks all its buffers after each. */
  void check(String name, Function<Collectives<?>, ?> call, Slot... buffers) {
    for (Form form : Form.values()) {
      try {
        switch (form) {
          case BLOCKING -> run(0, () -> call.apply(comm), buffers);
          case NONBLOCKING ->
              run(1, () -> ((Request) call.apply(comm.nonblocking())).await(), buffers);
          case PERSISTENT -> {
            try (Plan plan = (Plan) call.apply(comm.persistent())) {
              run(0, () -> plan.start().await(), buffers);
              run(1, () -> plan.start().await(), buffers);
            }
          }
        }
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError(
            "%s %s, count %d of %s%s, at %d ranks"
                .formatted(form, name, count, derived ? "derived " : "", model.type(), size),
            failure);
      }
    }
  }

  private static void run(int round, Runnable call, Slot[] buffers) {
    for (Slot buffer : buffers) {
      buffer.load(round);
    }
    call.run();
    for (Slot buffer : buffers) {
      buffer.verify();
    }
  }
}
