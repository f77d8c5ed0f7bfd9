package dev.huddlempi.collectives;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the algorithm for each collective that only moves data, from values that all ranks share.
 * Where a block size is given it is that of every block, and else 0.
 */
public final class Movements {
  /**
   * From here on, a broadcast to several ranks gains more from one shared copy than it loses by
   * meeting.
   */
  private static final int BOARD_BROADCAST_BYTES = 32 * 1024;

  /** Past this, the rounds of an alltoall on a board cost more than its messages. */
  private static final int BOARD_ALLTOALL_BYTES = 128 * 1024;

  private Movements() {}

  public static Collective barrier(Team team) {
    long signature = Signature.of(Kind.BARRIER, Signature.NO_ROOT, 0, 0);
    return new Collective(signature, !team.facesAnotherGroup()) {
      @Override
      void onMessages(Steps steps) {
        if (team.facesAnotherGroup()) {
          DirectExchange.run(steps, Outgoing.toAll(Regions.EMPTY), Inbox.ofOne(Regions.EMPTY));
        } else {
          DisseminationBarrier.run(steps);
        }
      }

      @Override
      void onBoard(Board board) {
        board.meet();
      }
    };
  }

  public static Collective bcast(Team team, Region data, int root) {
    if (team.facesAnotherGroup()) {
      return scatter(team, Kind.BCAST, data.bytes(), Outgoing.toAll(data), Inbox.ofOne(data), root);
    }
    return new Collective(
        Signature.of(Kind.BCAST, root, 0, data.bytes()),
        data.bytes() >= BOARD_BROADCAST_BYTES && team.size() > 2) {
      @Override
      void onMessages(Steps steps) {
        if (SlicedBroadcast.suits(steps.size(), data.bytes())) {
          SlicedBroadcast.run(steps, data, root);
        } else {
          TreeBroadcast.run(steps, data, root);
        }
      }

      @Override
      void onBoard(Board board) {
        BoardBroadcast.run(board, data, root);
      }
    };
  }

  /** A root whose own block is in place passes null for it; only the root needs an inbox. */
  public static Collective gather(
      Team team, Kind kind, long blockBytes, @Nullable Region own, @Nullable Inbox in, int root) {
    return new Collective(Signature.of(kind, Root.number(team, root), 0, blockBytes), false) {
      @Override
      void onMessages(Steps steps) {
        if (Root.isHere(team, root)) {
          DirectExchange.receiveAll(steps, own, requireNonNull(in));
        } else if (root != Root.ELSEWHERE) {
          steps.send(requireNonNull(own), root);
        }
      }
    };
  }

  /** A root whose own block stays in place passes no inbox; only the root needs the blocks. */
  public static Collective scatter(
      Team team, Kind kind, long blockBytes, Outgoing out, @Nullable Inbox in, int root) {
    return new Collective(Signature.of(kind, Root.number(team, root), 0, blockBytes), false) {
      @Override
      void onMessages(Steps steps) {
        if (Root.isHere(team, root)) {
          DirectExchange.sendToOthers(steps, out);
          if (in != null && !team.facesAnotherGroup()) {
            DirectExchange.keep(steps, out.block(root), in);
          }
        } else if (root != Root.ELSEWHERE) {
          DirectExchange.receive(steps, requireNonNull(in), root, root);
        }
      }
    };
  }

  /** Equal blocks within one group; {@code own} may be this rank's block of {@code all}. */
  public static Collective allgather(Team team, Region own, Region all) {
    return new Collective(Signature.of(Kind.ALLGATHER, Signature.NO_ROOT, 0, own.bytes()), true) {
      @Override
      void onMessages(Steps steps) {
        if (TreeGather.suits(steps, own.bytes())) {
          TreeGather.runForAll(steps, own, all);
        } else {
          DirectExchange.run(steps, Outgoing.toAll(own), Inbox.of(Slices.equal(all, steps.size())));
        }
      }

      @Override
      void onBoard(Board board) {
        BoardExchange.allgather(board, own, all);
      }
    };
  }

  /** Equal blocks within one group; in place if {@code out} is null. */
  public static Collective alltoall(Team team, @Nullable Region out, Region in) {
    return new Collective(
        Signature.of(Kind.ALLTOALL, Signature.NO_ROOT, 0, Slices.share(in.bytes(), team.size())),
        in.bytes() <= BOARD_ALLTOALL_BYTES) {
      @Override
      void onMessages(Steps steps) {
        Region[] rooms = Slices.equal(in, steps.size());
        Region[] blocks = out == null ? stage(steps, rooms) : Slices.equal(out, steps.size());
        DirectExchange.run(steps, Outgoing.of(blocks), Inbox.of(rooms));
      }

      @Override
      void onBoard(Board board) {
        BoardExchange.alltoall(board, out == null ? in : out, in);
      }
    };
  }

  /** Any blocks, from every rank to every peer. */
  public static Collective exchange(Kind kind, Outgoing out, Inbox in) {
    return new Collective(Signature.of(kind, Signature.NO_ROOT, 0, 0), false) {
      @Override
      void onMessages(Steps steps) {
        DirectExchange.run(steps, out, in);
      }
    };
  }

  /** Any blocks, each replaced by the one that comes back for it. */
  public static Collective exchangeInPlace(Region[] rooms) {
    return new Collective(Signature.of(Kind.ALLTOALLV, Signature.NO_ROOT, 0, 0), false) {
      @Override
      void onMessages(Steps steps) {
        Region[] blocks = stage(steps, rooms);
        DirectExchange.run(steps, Outgoing.of(blocks), Inbox.of(rooms));
      }
    };
  }

  private static Region[] stage(Steps steps, Region[] blocks) {
    Region[] copies = blocks.clone();
    for (int peer = 0; peer < blocks.length; peer++) {
      if (peer != steps.self()) {
        copies[peer] = Regions.allocate(blocks[peer].bytes());
        steps.copy(blocks[peer], copies[peer]);
      }
    }
    return copies;
  }
}
