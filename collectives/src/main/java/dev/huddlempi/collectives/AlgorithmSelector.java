package dev.huddlempi.collectives;

import static dev.huddlempi.collectives.message.SendBlocks.toAll;
import static dev.huddlempi.collectives.schedule.Signature.NO_ROOT;
import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.message.BinomialGather;
import dev.huddlempi.collectives.message.ChainScan;
import dev.huddlempi.collectives.message.DisseminationBarrier;
import dev.huddlempi.collectives.message.GatherReduce;
import dev.huddlempi.collectives.message.KnomialBroadcast;
import dev.huddlempi.collectives.message.LinearExchange;
import dev.huddlempi.collectives.message.LinearReduce;
import dev.huddlempi.collectives.message.LinearReduceScatter;
import dev.huddlempi.collectives.message.Neighborhood;
import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.ScatterAllgatherBroadcast;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.message.Slices;
import dev.huddlempi.collectives.message.UnknownSizeBroadcast;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.collectives.shm.ShmBroadcast;
import dev.huddlempi.collectives.shm.ShmExchange;
import dev.huddlempi.collectives.shm.ShmReduce;
import dev.huddlempi.collectives.shm.StagingArea;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the algorithm for every collective. To add one, write it in the package {@code message}
 * (or {@code shm}) and call it from that collective's {@code onMessages} (or {@code onShm}) here.
 *
 * <p>A {@link Collective} is made with its signature, and with whether it prefers shared memory.
 *
 * <p>Once a team has a staging area, {@code Team.barrier} and {@code Team.allreduce} use it without
 * asking this class, since those two calls are the most frequent.
 *
 * <p>A choice may depend only on values that are the same on all ranks. Every reduction must move
 * its operands unreduced and fold them in rank order, so that all algorithms give the same bits,
 * and must allow its result to overwrite its input.
 */
public final class AlgorithmSelector {
  /** From this size, a broadcast gains more from one shared copy than its barriers cost. */
  private static final int SHM_BROADCAST_BYTES = 32 * 1024;

  /** Above this size, the rounds of an alltoall in shared memory cost more than messages do. */
  private static final int SHM_ALLTOALL_BYTES = 128 * 1024;

  private AlgorithmSelector() {}

  public static Collective barrier(Team team) {
    return new Collective(Signature.BARRIER, !team.isInter()) {
      @Override
      void onMessages(Steps steps) {
        if (team.isInter()) {
          LinearExchange.run(steps, toAll(Regions.EMPTY), ReceiveBlocks.ofOne(Regions.EMPTY));
        } else {
          DisseminationBarrier.run(steps);
        }
      }

      @Override
      void onShm(StagingArea area) {
        area.barrier();
      }
    };
  }

  public static Collective bcast(Team team, Region data, int root) {
    if (team.isInter()) {
      return scatter(team, Kind.BCAST, data.bytes(), toAll(data), ReceiveBlocks.ofOne(data), root);
    }
    boolean prefersShm = data.bytes() >= SHM_BROADCAST_BYTES && team.size() > 2;
    return new Collective(Signature.of(Kind.BCAST, root, 0, data.bytes()), prefersShm) {
      @Override
      void onMessages(Steps steps) {
        if (ScatterAllgatherBroadcast.suits(steps.size(), data.bytes())) {
          ScatterAllgatherBroadcast.run(steps, data, root);
        } else {
          KnomialBroadcast.run(steps, data, root);
        }
      }

      @Override
      void onShm(StagingArea area) {
        ShmBroadcast.run(area, data, root);
      }
    };
  }

  /** A broadcast whose other ranks know only an upper limit of its size, as MPJ Express allows. */
  public static Collective bcastAtMost(UnknownSizeBroadcast broadcast) {
    return new Collective(broadcast.signature(), false) {
      @Override
      void onMessages(Steps steps) {
        broadcast.run(steps);
      }
    };
  }

  /**
   * Only the root passes {@code in}, and its {@code own} is null if its block is in place. {@code
   * bytes} is the size of every block, or 0 if they may differ.
   */
  public static Collective gather(
      Team team,
      Kind kind,
      long bytes,
      @Nullable Region own,
      @Nullable ReceiveBlocks in,
      int root) {
    return new Collective(Signature.of(kind, team.rootRank(root), 0, bytes), false) {
      @Override
      void onMessages(Steps steps) {
        if (team.isRoot(root)) {
          LinearExchange.receiveAll(steps, own, requireNonNull(in));
        } else if (root != Team.PROC_NULL) {
          steps.send(requireNonNull(own), root);
        }
      }
    };
  }

  /**
   * Only the root's {@code out} is read, and its {@code in} is null if its block stays in place.
   * {@code bytes} is the size of every block, or 0 if they may differ.
   */
  public static Collective scatter(
      Team team, Kind kind, long bytes, SendBlocks out, @Nullable ReceiveBlocks in, int root) {
    return new Collective(Signature.of(kind, team.rootRank(root), 0, bytes), false) {
      @Override
      void onMessages(Steps steps) {
        if (team.isRoot(root)) {
          LinearExchange.sendToOthers(steps, out);
          if (in != null && !team.isInter()) {
            LinearExchange.copyOwn(steps, out.block(root), in);
          }
        } else if (root != Team.PROC_NULL) {
          LinearExchange.receive(steps, requireNonNull(in), root, root);
        }
      }
    };
  }

  /** Equal blocks on an intracommunicator; {@code own} may be this rank's block of {@code all}. */
  public static Collective allgather(Team team, Region own, Region all) {
    return new Collective(Signature.of(Kind.ALLGATHER, NO_ROOT, 0, own.bytes()), true) {
      @Override
      void onMessages(Steps steps) {
        if (BinomialGather.suits(steps, own.bytes())) {
          BinomialGather.allgather(steps, own, all);
        } else {
          LinearExchange.run(steps, toAll(own), ReceiveBlocks.of(Slices.equal(all, steps.size())));
        }
      }

      @Override
      void onShm(StagingArea area) {
        ShmExchange.allgather(area, own, all);
      }
    };
  }

  /** Equal blocks on an intracommunicator; in place if {@code out} is null. */
  public static Collective alltoall(Team team, @Nullable Region out, Region in) {
    long signature =
        Signature.of(Kind.ALLTOALL, NO_ROOT, 0, Slices.divide(in.bytes(), team.size()));
    return new Collective(signature, in.bytes() <= SHM_ALLTOALL_BYTES) {
      @Override
      void onMessages(Steps steps) {
        Region[] rooms = Slices.equal(in, steps.size());
        Region[] blocks = out == null ? copiesOf(steps, rooms) : Slices.equal(out, steps.size());
        LinearExchange.run(steps, SendBlocks.of(blocks), ReceiveBlocks.of(rooms));
      }

      @Override
      void onShm(StagingArea area) {
        ShmExchange.alltoall(area, out == null ? in : out, in);
      }
    };
  }

  /** An allgather or alltoall whose blocks may differ in size, or that is between two groups. */
  public static Collective exchange(Kind kind, SendBlocks out, ReceiveBlocks in) {
    return new Collective(Signature.of(kind, NO_ROOT, 0, 0), false) {
      @Override
      void onMessages(Steps steps) {
        LinearExchange.run(steps, out, in);
      }
    };
  }

  /** An alltoallv in place: the block for each peer is replaced by the block from that peer. */
  public static Collective exchangeInPlace(Region[] rooms) {
    return new Collective(Signature.of(Kind.ALLTOALLV, NO_ROOT, 0, 0), false) {
      @Override
      void onMessages(Steps steps) {
        LinearExchange.run(steps, SendBlocks.of(copiesOf(steps, rooms)), ReceiveBlocks.of(rooms));
      }
    };
  }

  /** A call in place sends copies, since a receive may overwrite a block before that has left. */
  private static Region[] copiesOf(Steps steps, Region[] blocks) {
    Region[] copies = blocks.clone();
    for (int peer = 0; peer < blocks.length; peer++) {
      if (peer != steps.self()) {
        copies[peer] = Regions.allocate(blocks[peer].bytes());
        steps.copy(blocks[peer], copies[peer]);
      }
    }
    return copies;
  }

  public static Collective neighborExchange(
      Neighborhood neighborhood, Kind kind, SendBlocks out, ReceiveBlocks in) {
    return new Collective(Signature.of(kind, NO_ROOT, 0, 0), false) {
      @Override
      void onMessages(Steps steps) {
        neighborhood.exchange(steps, out, in);
      }
    };
  }

  /** Only the root's {@code out} is used. The root of an intercommunicator has no {@code in}. */
  public static Collective reduce(Team team, Region in, Region out, Reduction reduction, int root) {
    boolean isRoot = team.isRoot(root);
    long bytes = isRoot ? out.bytes() : in.bytes();
    long signature = Signature.of(Kind.REDUCE, team.rootRank(root), reduction.code(), bytes);
    boolean sliced = !team.isInter() && LinearReduceScatter.suits(team.size(), reduction, bytes);
    return new Collective(signature, sliced) {
      @Override
      void onMessages(Steps steps) {
        if (sliced) {
          LinearReduceScatter.thenGather(steps, in, out, reduction, root);
        } else if (BinomialGather.suits(steps, bytes)) {
          GatherReduce.reduce(steps, in, out, reduction, root);
        } else if (isRoot) {
          LinearReduce.atRoot(steps, in, out, reduction);
        } else if (root != Team.PROC_NULL) {
          steps.send(in, root);
        }
      }

      @Override
      void onShm(StagingArea area) {
        ShmReduce.run(area, in, isRoot ? out : null, reduction);
      }
    };
  }

  public static Collective allreduce(Team team, Region in, Region out, Reduction reduction) {
    long signature = Signature.of(Kind.ALLREDUCE, NO_ROOT, reduction.code(), in.bytes());
    return new Collective(signature, ShmReduce.suits(reduction, in.bytes())) {
      @Override
      void onMessages(Steps steps) {
        allreduce(team, steps, in, out, reduction);
      }

      @Override
      void onShm(StagingArea area) {
        ShmReduce.run(area, in, out, reduction);
      }
    };
  }

  private static void allreduce(
      Team team, Steps steps, Region in, Region out, Reduction reduction) {
    if (!team.isInter() && LinearReduceScatter.suits(team.size(), reduction, in.bytes())) {
      LinearReduceScatter.thenAllgather(steps, in, out, reduction);
    } else if (steps.size() <= 2 || team.isInter()) {
      LinearExchange.sendToOthers(steps, toAll(in));
      LinearReduce.atRoot(steps, in, out, reduction);
    } else {
      if (BinomialGather.suits(steps, in.bytes())) {
        GatherReduce.reduce(steps, in, out, reduction, 0);
      } else if (steps.self() == 0) {
        LinearReduce.atRoot(steps, in, out, reduction);
      } else {
        steps.send(in, 0);
        steps.awaitAll();
      }
      KnomialBroadcast.run(steps, out, 0);
    }
  }

  /** Block i of the reduced input goes to rank i of the local group. */
  public static Collective reduceScatter(
      Team team, Region[] blocks, Region out, Reduction reduction) {
    long bytes = totalBytes(blocks, blocks.length);
    return new Collective(
        Signature.of(Kind.REDUCE_SCATTER, NO_ROOT, reduction.code(), bytes), false) {
      @Override
      void onMessages(Steps steps) {
        if (team.isInter()) {
          // This rank does not know the remote group's block sizes, so it sends its whole vector.
          Region whole = Regions.allocate(bytes);
          allreduce(team, steps, Region.join(List.of(blocks)), whole, reduction);
          steps.copy(whole.slice(totalBytes(blocks, team.localRank()), out.bytes()), out);
        } else {
          LinearReduceScatter.run(steps, blocks, out, reduction);
        }
      }
    };
  }

  private static long totalBytes(Region[] blocks, int count) {
    long total = 0;
    for (int block = 0; block < count; block++) {
      total += blocks[block].bytes();
    }
    return total;
  }

  public static Collective scan(Region in, Region out, Reduction reduction, boolean inclusive) {
    Kind kind = inclusive ? Kind.SCAN : Kind.EXSCAN;
    return new Collective(Signature.of(kind, NO_ROOT, reduction.code(), in.bytes()), false) {
      @Override
      void onMessages(Steps steps) {
        if (BinomialGather.suits(steps, in.bytes())) {
          GatherReduce.scan(steps, in, out, reduction, inclusive);
        } else {
          ChainScan.run(steps, in, out, reduction, inclusive);
        }
      }
    };
  }
}
