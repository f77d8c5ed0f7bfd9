package dev.huddlempi.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Programs that work only by luck, and a correct one that comes close to each. */
public final class Lucky {
  private static final Datatype INT_FLOAT = row(Datatype.INT, Datatype.FLOAT);

  private Lucky() {}

  public static void main(String[] args) {
    Mpi.run(world -> play(args[0], world));
  }

  private static void play(String scenario, Comm world) {
    int rank = world.rank();
    int other = 1 - rank;
    int[] data = new int[4];
    Buf buf = Buf.of(data);
    switch (scenario) {
      case "both-send" -> {
        world.send(buf, other, 0);
        world.recv(buf, other, 0);
      }
      case "root-runs-ahead" -> {
        if (rank == 1) {
          world.recv(buf, 0, 0);
        }
        world.bcast(buf, 0);
        if (rank == 0) {
          world.send(buf, 1, 0);
        }
      }
      case "roots" -> world.bcast(buf, rank / 2);
      case "types" -> pass(world, buf, Buf.of(new float[4]));
      case "structs" ->
          pass(world, items(INT_FLOAT, 2), items(row(Datatype.FLOAT, Datatype.INT), 2));
      case "changed" -> {
        Request send = world.isend(buf, rank, 0);
        data[3]++;
        world.recv(Buf.of(new int[4]), rank, 0);
        send.await();
      }
      case "overlap" -> {
        world.irecv(buf.slice(0, 3), rank, 0);
        world.irecv(buf.slice(2, 2), rank, 1);
      }
      case "leftovers" -> {
        world.irecv(buf, rank, 1);
        world.isend(Buf.EMPTY, rank, 2).close();
      }
      case "puts" -> {
        try (Window window = Window.allocate(world, 8, Datatype.INT)) {
          window.fence();
          window.put(buf, Target.at(0, 3L * rank));
          window.fence();
        }
      }
      case "put-then-get" -> {
        try (Window window = Window.allocate(world, 4, Datatype.INT)) {
          window.lock(0);
          window.put(buf, Target.at(0, 0));
          window.get(Buf.of(new int[1]), Target.at(0, 1));
          window.unlock(0);
        }
      }
      case "aliased" -> world.allreduce(buf, buf, Op.SUM);
      case "aliased-blocks" -> world.nonblocking().allgather(buf.slice(1, 2), buf);
      case "bcast-types" -> world.bcast(rank == 0 ? buf : Buf.of(new float[4]), 0);
      case "short-block" -> world.gatherv(Buf.of(new int[2 - rank]), Blocks.of(buf, 2), 0);
      case "short-share" -> world.scatterv(Blocks.of(buf, 1), Buf.of(new int[1 + rank]), 0);
      case "early-read" -> {
        Request receive = world.irecv(buf, rank, 0);
        world.send(Buf.of(new int[] {42}), rank, 0);
        System.out.println(data[0]);
        receive.await();
        System.out.println(data[0]);
        world.irecv(buf, rank, 2).close();
        world.send(Buf.of(new int[] {43}), rank, 2);
        world.barrier();
        System.out.println(data[0]);
      }
      case "wildcards" -> wildcards(world);
      case "correct" -> {
        correctMessages(world);
        correctAccesses(world);
      }
      default -> throw new IllegalArgumentException(scenario);
    }
  }

  private static Datatype row(Datatype... types) {
    int[] lengths = new int[types.length];
    Arrays.fill(lengths, 1);
    return Datatype.struct(
        lengths, LongStream.range(0, types.length).map(i -> 4 * i).toArray(), types);
  }

  private static Buf items(Datatype type, int count) {
    return Buf.of(ByteBuffer.allocateDirect(64).order(ByteOrder.nativeOrder())).as(type, count);
  }

  private static void pass(Comm world, Buf sent, Buf room) {
    if (world.rank() == 0) {
      world.send(sent, 1, 5);
    } else if (world.rank() == 1) {
      world.recv(room, 0, 5);
    }
  }

  /** Rank 1's messages all arrive before rank 2's. Prints the senders in the order matched. */
  private static void wildcards(Comm world) {
    int each = 8;
    for (int sender = 1; sender < world.size(); sender++) {
      for (int i = 0; i < each && world.rank() == sender; i++) {
        world.isend(Buf.of(new int[] {i}), 0, 0).close();
      }
      world.barrier();
    }
    if (world.rank() == 0) {
      int[] next = new int[world.size()];
      int[] value = new int[1];
      for (int i = 0; i < each * (world.size() - 1); i++) {
        int from = i % 2 == 0 ? Mpi.ANY_SOURCE : world.probe(Mpi.ANY_SOURCE, 0).source();
        int sender = world.recv(Buf.of(value), from, 0).source();
        assertThat(value[0]).isEqualTo(next[sender]++);
        System.out.print(sender);
      }
      Mpi.abort(3);
    }
  }

  private static void correctMessages(Comm world) {
    int next = (world.rank() + 1) % world.size();
    int previous = (world.rank() + world.size() - 1) % world.size();
    Buf buf = Buf.of(new int[8]);
    pass(world, buf, Buf.of(new byte[32]));
    pass(world, Buf.of(new byte[32]), buf);
    pass(world, Buf.of(new float[0]), buf);
    pass(world, items(INT_FLOAT, 3), items(INT_FLOAT.contiguous(2), 2));
    pass(world, buf.slice(0, 1), items(INT_FLOAT, 1));

    Buf even = buf.strided(4, 1, 2);
    Buf odd = buf.from(1).strided(4, 1, 2);
    world.sendrecv(even, next, 0, odd, previous, 0);
    world.sendrecvReplace(buf, next, 0, previous, 0);
    Request.awaitAll(
        world.isend(even, next, 0),
        world.isend(even, next, 1),
        world.irecv(odd, previous, 1),
        world.irecv(Buf.of(new int[4]), previous, 0));

    Mpi.attachBuffer(1024);
    world.bsend(buf, next, 0);
    world.recv(buf, previous, 0);
    Mpi.detachBuffer();

    Request withdrawn = world.irecv(buf, previous, 9);
    withdrawn.cancel();
    withdrawn.await();
    world.nonblocking().barrier().await();

    // The blocks are cut for the listed ranks, and not for the whole communicator.
    if (world.rank() != 1) {
      world.among(2, 0).allgather(Buf.of(new int[3]), Buf.of(new int[6]));
    }

    Buf all = Buf.of(new int[2 * world.size()]);
    world.allreduce(Buf.IN_PLACE, buf, Op.SUM);
    world.allreduce(even, odd, Op.SUM);
    world.reduce(1L, Op.SUM, 0);
    world.scan(1, Op.SUM);
    world.exscan(1.0, Op.SUM);
    world.allgather(Buf.IN_PLACE, all);
    world.alltoall(Buf.IN_PLACE, all);
    world.gatherv(Buf.of(new int[world.rank() % 3]), all, 0);
    world.bcast(world.rank() == 0 ? Buf.of(new int[4]) : even, 0);
  }

  private static void correctAccesses(Comm world) {
    Buf one = Buf.of(new int[] {1});
    try (Window window = Window.allocate(world, 8, Datatype.INT)) {
      window.fence();
      window.put(one, Target.at(0, world.rank()));
      window.accumulate(one, Target.at(0, 6), Op.SUM);
      window.get(Buf.of(new int[1]), Target.at(0, 7));
      window.fence();
      window.get(Buf.of(new int[8]), Target.at(0, 0));
      window.lastFence();
      window.lock(0);
      window.rget(one, Target.at(0, 0)).await();
      window.put(one, Target.at(0, 0));
      window.flush(0);
      window.put(one, Target.at(0, 0));
      window.unlock(0);
      window.post(world.group());
      window.start(world.group());
      window.put(one, Target.at(0, world.rank()));
      window.complete();
      window.await();
    }
  }
}
