package dev.huddlempi.cli.bench;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.util.Arrays;

/** One repetition of each case. Ranks work in pairs, so their number is even. */
final class Operations {
  static final int WINDOW_BYTES = Case.PUT_64KIB.bytes;

  private static final int COLUMN_STRIDE = 128;

  private final Comm world;
  private final Window window;
  private final int peer;
  private final boolean leads;

  Operations(Comm world, Window window) {
    this.world = world;
    this.window = window;
    peer = world.rank() ^ 1;
    leads = world.rank() % 2 == 0;
  }

  Runnable of(Case what) {
    int bytes = what.bytes;
    return switch (what) {
      case PINGPONG_8B, PINGPONG_1KIB, PINGPONG_64KIB, PINGPONG_1MIB, PINGPONG_16MIB ->
          pingPong(bytes(bytes), bytes(bytes));
      case STRIDED -> pingPong(column(bytes), column(bytes));
      case BURST -> burst(bytes, what.steps);
      case RING -> ring(bytes(bytes), bytes(bytes));
      case BARRIER -> world::barrier;
      case ALLREDUCE_8B, ALLREDUCE_1MIB -> allreduce(doubles(bytes), doubles(bytes));
      case BCAST -> bcast(bytes(bytes));
      case ALLTOALL -> alltoall(bytes(bytes * world.size()), bytes(bytes * world.size()));
      case PUT_8B, PUT_64KIB -> put(Buf.of(Mpi.allocate(bytes)));
      case FETCH_ADD -> fetchAdd(Buf.of(new long[1]), Buf.of(new long[1]));
    };
  }

  private static Buf bytes(int bytes) {
    return Buf.of(new byte[bytes]);
  }

  private static Buf doubles(int bytes) {
    return Buf.of(new double[bytes / Double.BYTES]);
  }

  private static Buf column(int bytes) {
    return doubles(bytes * COLUMN_STRIDE).strided(bytes / Double.BYTES, 1, COLUMN_STRIDE);
  }

  private Runnable pingPong(Buf out, Buf in) {
    return () -> {
      if (leads) {
        world.send(out, peer, 0);
      }
      world.recv(in, peer, 0);
      if (!leads) {
        world.send(out, peer, 0);
      }
    };
  }

  private Runnable burst(int bytes, int messages) {
    Buf[] slots = new Buf[messages];
    Arrays.setAll(slots, slot -> bytes(bytes));
    Request[] requests = new Request[messages];
    return () -> {
      for (int i = 0; i < messages; i++) {
        requests[i] = leads ? world.isend(slots[i], peer, 0) : world.irecv(slots[i], peer, 0);
      }
      Request.awaitAll(requests);
      if (leads) {
        world.recv(Buf.EMPTY, peer, 1);
      } else {
        world.send(Buf.EMPTY, peer, 1);
      }
    };
  }

  private Runnable ring(Buf out, Buf in) {
    int right = (world.rank() + 1) % world.size();
    int left = (world.rank() + world.size() - 1) % world.size();
    return () -> world.sendrecv(out, right, 0, in, left, 0);
  }

  private Runnable allreduce(Buf terms, Buf sums) {
    return () -> world.allreduce(terms, sums, Op.SUM);
  }

  private Runnable bcast(Buf data) {
    return () -> world.bcast(data, 0);
  }

  private Runnable alltoall(Buf out, Buf in) {
    return () -> world.alltoall(out, in);
  }

  private Runnable put(Buf origin) {
    Target target = Target.at(peer, 0);
    return () -> {
      window.put(origin, target);
      window.flush(peer);
    };
  }

  private Runnable fetchAdd(Buf term, Buf before) {
    Target target = Target.at(peer, 0);
    return () -> {
      window.getAccumulate(term, before, target, Op.SUM);
      window.flush(peer);
    };
  }
}
