package dev.huddlempi.internal;

import dev.huddlempi.Buf;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;

/**
 * Makes the calls that most programs begin with, so that a JVM can archive the classes they load.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          Buf word = DialectAccess.INSTANCE.view(new double[1], 0, 1, Datatype.DOUBLE);
          Buf other = Buf.of(Mpi.allocate(Double.BYTES).asDoubleBuffer());
          Request.awaitAll(world.irecv(other, 0, 0), world.issend(word, 0, 0));
          world.sendrecv(word, 0, 0, other, 0, 0);
          world.barrier();
          world.bcast(word, 0);
          world.scatter(word, other, 0);
          world.gather(word, other, 0);
          world.allgather(word, other);
          world.reduce(word, other, Op.SUM, 0);
          System.out.printf(
              "%d %.1f%n", world.allreduce(1, Op.SUM), world.allreduce(Mpi.wtime(), Op.MAX));
          System.out.println("rank " + world.rank() + " on " + Mpi.processorName());
        });
  }
}
