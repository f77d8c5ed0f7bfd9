package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.util.List;

/**
 * Chooses the algorithm for each reduction, from values that all ranks share. Every one of them
 * moves operands unreduced and folds them in rank order, so all give the same bits. A result may
 * take the place of the input.
 */
public final class Reductions {
  /** From here on, sharing the work among all ranks repays a message between each two. */
  private static final int SLICED_BYTES_PER_RANK = 8 * 1024;

  /** However many ranks there are: one alone would take longer to receive all operands. */
  private static final int ALWAYS_SLICED_BYTES = 64 * 1024;

  private Reductions() {}

  /** Only the root needs {@code out}, and a root that faces another group needs no {@code in}. */
  public static Collective reduce(Team team, Region in, Region out, Reduction reduction, int root) {
    boolean here = Root.isHere(team, root);
    long bytes = here ? out.bytes() : in.bytes();
    long signature = Signature.of(Kind.REDUCE, Root.number(team, root), reduction.code(), bytes);
    if (isSliced(team, reduction, bytes)) {
      return new Collective(signature, true) {
        @Override
        void onMessages(Steps steps) {
          slicedReduce(steps, in, out, reduction, root);
        }

        @Override
        void onBoard(Board board) {
          BoardReduction.run(board, in, here ? out : null, reduction);
        }
      };
    }
    return new Collective(signature, false) {
      @Override
      void onMessages(Steps steps) {
        if (TreeGather.suits(steps, bytes)) {
          GatheredFold.reduce(steps, in, out, reduction, root);
        } else if (here) {
          OrderedFold.run(steps, in, out, reduction);
        } else if (root != Root.ELSEWHERE) {
          steps.send(in, root);
        }
      }
    };
  }

  private static void slicedReduce(
      Steps steps, Region in, Region out, Reduction reduction, int root) {
    Region[] operands = Slices.even(in, steps.size(), reduction.grainBytes());
    if (steps.self() == root) {
      Region[] results = Slices.even(out, steps.size(), reduction.grainBytes());
      foldSlices(steps, operands, results[root], reduction);
      DirectExchange.receiveAll(steps, null, Inbox.of(results));
    } else {
      Region result = Regions.allocate(operands[steps.self()].bytes());
      foldSlices(steps, operands, result, reduction);
      steps.send(result, root);
    }
  }

  public static Collective allreduce(Team team, Region in, Region out, Reduction reduction) {
    return new Collective(
        Signature.of(Kind.ALLREDUCE, Signature.NO_ROOT, reduction.code(), in.bytes()),
        BoardReduction.suits(reduction, in.bytes())) {
      @Override
      void onMessages(Steps steps) {
        allreduce(team, steps, in, out, reduction);
      }

      @Override
      void onBoard(Board board) {
        BoardReduction.run(board, in, out, reduction);
      }
    };
  }

  private static void allreduce(
      Team team, Steps steps, Region in, Region out, Reduction reduction) {
    if (isSliced(team, reduction, in.bytes())) {
      Region[] results = Slices.even(out, steps.size(), reduction.grainBytes());
      Region own = results[steps.self()];
      foldSlices(steps, Slices.even(in, steps.size(), reduction.grainBytes()), own, reduction);
      DirectExchange.run(steps, Outgoing.toAllBut(steps.self(), own), Inbox.of(results));
    } else if (steps.size() <= 2 || team.facesAnotherGroup()) {
      DirectExchange.sendToOthers(steps, Outgoing.toAll(in));
      OrderedFold.run(steps, in, out, reduction);
    } else {
      if (TreeGather.suits(steps, in.bytes())) {
        GatheredFold.reduce(steps, in, out, reduction, 0);
      } else if (steps.self() == 0) {
        OrderedFold.run(steps, in, out, reduction);
      } else {
        steps.send(in, 0);
        steps.awaitAll();
      }
      TreeBroadcast.run(steps, out, 0);
    }
  }

  /** Block i of the reduced input goes to rank i of this rank's own group. */
  public static Collective reduceScatter(
      Team team, Region[] blocks, Region out, Reduction reduction) {
    long total = 0;
    for (Region block : blocks) {
      total += block.bytes();
    }
    return new Collective(
        Signature.of(Kind.REDUCE_SCATTER, Signature.NO_ROOT, reduction.code(), total), false) {
      @Override
      void onMessages(Steps steps) {
        if (team.facesAnotherGroup()) {
          reduceScatterAcross(team, steps, blocks, out, reduction);
        } else {
          foldSlices(steps, blocks, out, reduction);
        }
      }
    };
  }

  /** How the other group cuts its result is not known here, so whole vectors travel. */
  private static void reduceScatterAcross(
      Team team, Steps steps, Region[] blocks, Region out, Reduction reduction) {
    Region in = Region.join(List.of(blocks));
    Region whole = Regions.allocate(in.bytes());
    allreduce(team, steps, in, whole, reduction);
    long start = 0;
    for (int before = 0; before < team.ownRank(); before++) {
      start += blocks[before].bytes();
    }
    steps.copy(whole.slice(start, out.bytes()), out);
  }

  public static Collective scan(Region in, Region out, Reduction reduction, boolean inclusive) {
    return new Collective(
        Signature.of(
            inclusive ? Kind.SCAN : Kind.EXSCAN, Signature.NO_ROOT, reduction.code(), in.bytes()),
        false) {
      @Override
      void onMessages(Steps steps) {
        if (TreeGather.suits(steps, in.bytes())) {
          GatheredFold.scan(steps, in, out, reduction, inclusive);
        } else {
          ChainScan.run(steps, in, out, reduction, inclusive);
        }
      }
    };
  }

  private static boolean isSliced(Team team, Reduction reduction, long bytes) {
    return !team.facesAnotherGroup()
        && reduction.grainBytes() > 0
        && bytes >= Math.min(ALWAYS_SLICED_BYTES, (long) SLICED_BYTES_PER_RANK * team.size());
  }

  private static void foldSlices(
      Steps steps, Region[] operands, Region result, Reduction reduction) {
    DirectExchange.sendToOthers(steps, Outgoing.of(operands));
    OrderedFold.run(steps, operands[steps.self()], result, reduction);
  }
}
