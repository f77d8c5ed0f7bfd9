package dev.huddlempi.cli.bench;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.util.Arrays;

/** The MPI calls of one repetition of each case. Ranks work in pairs: 0 with 1, and so on. */
final class Operations {
  static final int WINDOW_BYTES = BenchmarkCase.PUT_64KIB.bytes;

  private static final int COLUMN_STRIDE = 128;

  private final Comm world;
  private final Window window;
  private final int peer;
  private final Target target;
  private final boolean sendsFirst;

  Operations(Comm world, Window window) {
    this.world = world;
    this.window = window;
    peer = world.rank() ^ 1;
    target = Target.at(peer, 0);
    sendsFirst = world.rank() % 2 == 0;
  }

  Runnable of(BenchmarkCase measured) {
    Buf out = buffer(measured);
    Buf in = buffer(measured);
    int right = (world.rank() + 1) % world.size();
    int left = (world.rank() + world.size() - 1) % world.size();
    return switch (measured) {
      case PINGPONG_8B, PINGPONG_1KIB, PINGPONG_64KIB, PINGPONG_1MIB, PINGPONG_16MIB, STRIDED ->
          () -> pingPong(out, in);
      case BURST -> burst(measured);
      case RING -> () -> world.sendrecv(out, right, 0, in, left, 0);
      case BARRIER -> world::barrier;
      case ALLREDUCE_8B, ALLREDUCE_1MIB -> () -> world.allreduce(out, in, Op.SUM);
      case BCAST -> () -> world.bcast(out, 0);
      case ALLTOALL -> () -> world.alltoall(out, in);
      case PUT_8B, PUT_64KIB -> () -> put(out);
      case FETCH_ADD -> () -> fetchAdd(out, in);
    };
  }

  private Buf buffer(BenchmarkCase measured) {
    int doubles = measured.bytes / Double.BYTES;
    return switch (measured) {
      case STRIDED ->
          Buf.of(new double[doubles * COLUMN_STRIDE]).strided(doubles, 1, COLUMN_STRIDE);
      case ALLREDUCE_8B, ALLREDUCE_1MIB -> Buf.of(new double[doubles]);
      case ALLTOALL -> Buf.of(new byte[measured.bytes * world.size()]);
      case PUT_8B, PUT_64KIB -> Buf.of(Mpi.allocate(measured.bytes));
      case FETCH_ADD -> Buf.of(new long[1]);
      default -> Buf.of(new byte[measured.bytes]);
    };
  }

  private void pingPong(Buf out, Buf in) {
    if (sendsFirst) {
      world.send(out, peer, 0);
    }
    world.recv(in, peer, 0);
    if (!sendsFirst) {
      world.send(out, peer, 0);
    }
  }

  private Runnable burst(BenchmarkCase measured) {
    int messages = measured.operations;
    Buf[] slots = new Buf[messages];
    Arrays.setAll(slots, slot -> buffer(measured));
    Request[] requests = new Request[messages];
    return () -> {
      for (int i = 0; i < messages; i++) {
        requests[i] = sendsFirst ? world.isend(slots[i], peer, 0) : world.irecv(slots[i], peer, 0);
      }
      Request.awaitAll(requests);
      if (sendsFirst) {
        world.recv(Buf.EMPTY, peer, 1);
      } else {
        world.send(Buf.EMPTY, peer, 1);
      }
    };
  }

  private void put(Buf origin) {
    window.put(origin, target);
    window.flush(peer);
  }

  private void fetchAdd(Buf term, Buf before) {
    window.getAccumulate(term, before, target, Op.SUM);
    window.flush(peer);
  }
}
