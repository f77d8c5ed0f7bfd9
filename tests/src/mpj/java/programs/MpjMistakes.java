package programs;

import dev.huddlempi.tests.corpus.Corpus;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** The corpus's programs for MPJ Express. */
public final class MpjMistakes {
  private MpjMistakes() {}

  public static void main(String[] args) throws Throwable {
    String[] programs = MPI.Init(args);
    Corpus.run(programs, MPI.COMM_WORLD);
    MPI.Finalize();
  }

  // --check says: the communicator made by Split
  static void leakedCommunicatorWrong(Intracomm world) {
    Intracomm alone = world.Split(world.Rank(), 0); // named
    alone.Barrier();
  }

  static void leakedCommunicatorRight(Intracomm world) {
    Intracomm alone = world.Split(world.Rank(), 0);
    alone.Barrier();
    alone.Free();
  }

  // --check says: was never completed
  static void unfinishedReceiveWrong(Intracomm world) {
    if (world.Rank() == 0) {
      world.Isend(new int[1], 0, 1, MPI.INT, 1, 0);
    } else {
      world.Irecv(new int[1], 0, 1, MPI.INT, 0, 0); // named
    }
  }

  static void unfinishedReceiveRight(Intracomm world) {
    if (world.Rank() == 0) {
      world.Isend(new int[1], 0, 1, MPI.INT, 1, 0);
    } else {
      world.Irecv(new int[1], 0, 1, MPI.INT, 0, 0).Wait();
    }
  }

  // --check says: has room for 2 ints
  static void truncatedWrong(Intracomm world) {
    if (world.Rank() == 0) {
      world.Send(new int[3], 0, 3, MPI.INT, 1, 0); // named
    } else {
      world.Recv(new int[3], 0, 2, MPI.INT, 0, 0); // named
    }
  }

  static void truncatedRight(Intracomm world) {
    if (world.Rank() == 0) {
      world.Send(new int[3], 0, 3, MPI.INT, 1, 0);
    } else {
      world.Recv(new int[3], 0, 3, MPI.INT, 0, 0);
    }
  }

  // --check says: disagree on a collective
  static void operationWrong(Intracomm world) {
    if (world.Rank() == 0) {
      world.Reduce(new int[1], 0, new int[1], 0, 1, MPI.INT, MPI.SUM, 0); // named
    } else {
      world.Reduce(new int[1], 0, new int[1], 0, 1, MPI.INT, MPI.PROD, 0); // named
    }
  }

  static void operationRight(Intracomm world) {
    if (world.Rank() == 0) {
      world.Reduce(new int[1], 0, new int[1], 0, 1, MPI.INT, MPI.SUM, 0);
    } else {
      world.Reduce(new int[1], 0, new int[1], 0, 1, MPI.INT, MPI.SUM, 0);
    }
  }

  // --explore says: AssertionError
  static void waitanyWrong(Intracomm world) {
    if (world.Rank() == 0) {
      Request[] both = new Request[2];
      for (int i = 0; i < 2; i++) {
        both[i] = world.Irecv(new int[1], 0, 1, MPI.INT, i + 1, 0);
      }
      int first = Request.Waitany(both).index; // named
      Corpus.require(both[1].Wait().source == 2 - first); // named
    } else {
      world.Send(new int[1], 0, 1, MPI.INT, 0, 0);
    }
  }

  static void waitanyRight(Intracomm world) {
    if (world.Rank() == 0) {
      Request[] both = new Request[2];
      for (int i = 0; i < 2; i++) {
        both[i] = world.Irecv(new int[1], 0, 1, MPI.INT, i + 1, 0);
      }
      int first = Request.Waitany(both).index;
      Corpus.require(both[1 - first].Wait().source == 2 - first);
    } else {
      world.Send(new int[1], 0, 1, MPI.INT, 0, 0);
    }
  }
}
