package dev.huddlempi.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Collectives;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.function.Consumer;

/** Makes the common calls on two ranks, so that a JVM can archive the classes that they load. */
public final class SampleJob {
  /** Long enough for the other rank to open its doorbell's socket. */
  private static final long PAUSE_MILLIS = 1000;

  private SampleJob() {}

  public static void main(String[] args) throws InterruptedException {
    Mpi.run(
        world -> {
          exchangeMessages(world);
          for (int count : new int[] {1, 1 << 15}) {
            callCollectives(world, count, nothing -> {});
          }
          callCollectives(world.nonblocking(), 1, Request::await);
          world.split(0, 0);
          world.objects().allgather(List.of("text", 1));
          try (Window window = Window.allocate(world, 1, Datatype.LONG)) {
            window.fence();
            window.accumulate(Buf.of(new long[1]), Target.at(0, 0), Op.SUM);
          }
          System.out.printf(
              "%d %.1f%n", world.allreduce(1, Op.SUM), world.allreduce(Mpi.wtime(), Op.MAX));
          System.out.println("rank " + world.rank() + " on " + Mpi.processorName());
          useCommonLibrary();
          if (world.rank() == 0) {
            Thread.sleep(PAUSE_MILLIS);
          }
          world.barrier();
        });
  }

  /** Most programs read, draw, sort and print some numbers. */
  private static void useCommonLibrary() {
    var text = new InputStreamReader(new ByteArrayInputStream("4".getBytes(UTF_8)), UTF_8);
    int[] numbers = new Random().ints(new Scanner(new BufferedReader(text)).nextInt()).toArray();
    Arrays.sort(numbers);
    System.out.println(
        Arrays.stream(numbers).map(Math::abs).mapToObj(String::valueOf).collect(joining(" ")));
  }

  private static void exchangeMessages(Comm world) {
    int peer = 1 - world.rank();
    Buf word = Buf.of(new double[1]);
    Buf other = Buf.of(Mpi.allocate(Double.BYTES).asDoubleBuffer());
    Request.awaitAll(world.irecv(other, peer, 0), world.issend(word, peer, 0));
    world.send(word, peer, 0);
    world.probe(peer, 0);
    Request.awaitAny(world.irecv(other, peer, 0));
    world.sendrecv(word, peer, 0, other, peer, 0);
  }

  private static <R> void callCollectives(Collectives<R> calls, int count, Consumer<R> finish) {
    Buf one = Buf.of(new double[count]);
    Buf other = Buf.of(new double[count]);
    Buf both = Buf.of(new double[2 * count]);
    Buf bothAgain = Buf.of(new double[2 * count]);
    Blocks blocks = Blocks.of(both, new int[] {count, count}, new int[] {0, count});
    finish.accept(calls.barrier());
    finish.accept(calls.bcast(one, 0));
    finish.accept(calls.scatter(both, one, 0));
    finish.accept(calls.scatterv(blocks, one, 0));
    finish.accept(calls.gather(one, both, 0));
    finish.accept(calls.gatherv(one, blocks, 0));
    finish.accept(calls.allgather(one, both));
    finish.accept(calls.allgatherv(one, blocks));
    finish.accept(calls.alltoall(both, bothAgain));
    finish.accept(calls.alltoallv(blocks, Blocks.evenly(bothAgain)));
    finish.accept(calls.reduce(one, other, Op.SUM, 0));
    finish.accept(calls.allreduce(one, other, Op.SUM));
    finish.accept(calls.reduceScatterBlock(both, one, Op.SUM));
    finish.accept(calls.scan(one, other, Op.SUM));
  }
}
