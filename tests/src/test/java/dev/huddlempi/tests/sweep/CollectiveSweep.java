package dev.huddlempi.tests.sweep;

import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import java.util.List;
import java.util.stream.IntStream;

/** Checks every collective, in every form, against a serial model. */
public final class CollectiveSweep {
  private static final int KIB = 1024;

  /** A larger job tries three roots and not all, or it would take many minutes. */
  private static final int MAX_RANKS_FOR_ALL_ROOTS = 7;

  /** Long data comes up between the passes too, so that the JIT's profile has its branches. */
  private static final int PASSES_PER_LONG_DATA = 50;

  private CollectiveSweep() {}

  /** An argument says how often to repeat the cases with short data, so that the calls get hot. */
  public static void main(String[] args) {
    int passes = args.length > 0 ? Integer.parseInt(args[0]) : 1;
    Mpi.run(
        world -> {
          for (int pass = 1; pass <= passes; pass++) {
            everyTypeOperationAndRoot(world);
            // Ranks in reverse show an algorithm that mixes up ranks and processes.
            try (Comm reversed = world.split(0, -world.rank())) {
              fewItemsAndDerivedTypes(reversed);
            }
            if (pass == passes || pass % PASSES_PER_LONG_DATA == 0) {
              bothSidesOfEachThreshold(world);
            }
          }
        });
  }

  private static void everyTypeOperationAndRoot(Comm comm) {
    int[] roots =
        comm.size() <= MAX_RANKS_FOR_ALL_ROOTS
            ? IntStream.range(0, comm.size()).toArray()
            : new int[] {0, comm.size() / 3, comm.size() - 1};
    for (ModelType model : ModelType.ALL) {
      Bench bench = new Bench(comm, model, 5, false);
      move(bench, roots);
      for (Op op : model.operations()) {
        reduce(bench, op, roots);
      }
    }
    Bench longs = new Bench(comm, ModelType.of(Datatype.LONG), 5, false);
    reduce(longs, ModelType.ELEMENTWISE, roots);
    reduce(longs, ModelType.ON_VECTORS, roots);
  }

  private static void fewItemsAndDerivedTypes(Comm comm) {
    int root = 0;
    for (Datatype type : List.of(Datatype.LONG, Datatype.FLOAT, Datatype.SHORT_INT)) {
      ModelType model = ModelType.of(type);
      for (int count : new int[] {0, 1, 3}) {
        for (boolean derived : new boolean[] {false, true}) {
          Bench bench = new Bench(comm, model, count, derived);
          root = (root + 1) % comm.size();
          move(bench, root);
          reduce(
              bench, type == Datatype.LONG ? ModelType.ELEMENTWISE : firstOperation(model), root);
        }
      }
    }
  }

  private static void bothSidesOfEachThreshold(Comm comm) {
    int ranks = comm.size();
    int root = 0;
    // Vectors: the sizes at which reductions and broadcasts change algorithm.
    for (int bytes : new int[] {4 * KIB, 32 * KIB / ranks, 8 * KIB * ranks, 32 * KIB, 128 * KIB}) {
      for (int count = bytes / Double.BYTES - 1; count <= bytes / Double.BYTES + 1; count++) {
        root = (root + 1) % ranks;
        vectors(new Bench(comm, ModelType.of(Datatype.DOUBLE), count, false), Op.SUM, root);
      }
    }
    if (ranks > MAX_RANKS_FOR_ALL_ROOTS) {
      // The limit of the binomial gather, and a broadcast long enough to be scattered first.
      for (int count : new int[] {2 * KIB / Long.BYTES, 2 * KIB / Long.BYTES + 1}) {
        Bench bench = new Bench(comm, ModelType.of(Datatype.LONG), count, false);
        move(bench, ranks - 1);
        vectors(bench, ModelType.ELEMENTWISE, ranks - 1);
      }
      int longs = 32 * KIB * ranks / Long.BYTES + 1;
      new MovementCases(new Bench(comm, ModelType.of(Datatype.LONG), longs, false))
          .checkBroadcast(1);
    }
    // Vectors of several rounds in shared memory, also with elements whose size is no power of two.
    vectors(new Bench(comm, ModelType.of(Datatype.FLOAT), 75_001, false), Op.SUM, 0);
    vectors(new Bench(comm, ModelType.of(Datatype.DOUBLE_INT), 12_001, true), Op.MINLOC, ranks - 1);
    for (int count : new int[] {512, 513, 20_000}) {
      vectors(new Bench(comm, ModelType.of(Datatype.LONG), count, false), ModelType.ON_VECTORS, 0);
    }
    // Blocks: the longest alltoall in shared memory, the next longer, and one past the eager size.
    int fitting = 128 * KIB / ranks / Float.BYTES;
    for (int count : new int[] {fitting, fitting + 1, 128 * KIB / Float.BYTES + 1}) {
      Bench bench = new Bench(comm, ModelType.of(Datatype.FLOAT), count, false);
      move(bench, ranks / 2);
      new ReductionCases(bench, Op.SUM).checkScattering();
    }
    move(new Bench(comm, ModelType.of(Datatype.INT), 2500, true), 0);
  }

  private static Op firstOperation(ModelType model) {
    return model.operations().get(0);
  }

  private static void vectors(Bench bench, Op op, int root) {
    new MovementCases(bench).checkBroadcast(root);
    ReductionCases cases = new ReductionCases(bench, op);
    cases.checkRooted(root);
    cases.checkRootless();
  }

  private static void move(Bench bench, int... roots) {
    MovementCases cases = new MovementCases(bench);
    IntStream.of(roots).forEach(cases::checkRooted);
    cases.checkRootless();
  }

  private static void reduce(Bench bench, Op op, int... roots) {
    ReductionCases cases = new ReductionCases(bench, op);
    IntStream.of(roots).forEach(cases::checkRooted);
    cases.checkRootless();
    cases.checkScattering();
  }
}
