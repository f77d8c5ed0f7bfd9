package programs;

import dev.huddlempi.tests.corpus.Corpus;
import java.nio.IntBuffer;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Win;

/** The corpus's programs for Open MPI's bindings. */
public final class OpenMpiMistakes {
  private OpenMpiMistakes() {}

  public static void main(String[] args) throws Throwable {
    MPI.Init(args);
    Corpus.run(args, MPI.COMM_WORLD);
    MPI.Finalize();
  }

  // --check says: is not committed
  static void uncommittedTypeWrong(Intracomm world) throws MPIException {
    Datatype pair = Datatype.createContiguous(2, MPI.INT);
    world.bcast(new int[2], 1, pair, 0); // named
    pair.free();
  }

  static void uncommittedTypeRight(Intracomm world) throws MPIException {
    Datatype pair = Datatype.createContiguous(2, MPI.INT);
    pair.commit();
    world.bcast(new int[2], 1, pair, 0);
    pair.free();
  }

  // --check says: the datatype made by createVector
  static void leakedTypeWrong(Intracomm world) throws MPIException {
    Datatype column = Datatype.createVector(2, 1, 2, MPI.INT); // named
    column.commit();
    world.bcast(new int[4], 1, column, 0);
  }

  static void leakedTypeRight(Intracomm world) throws MPIException {
    Datatype column = Datatype.createVector(2, 1, 2, MPI.INT);
    column.commit();
    world.bcast(new int[4], 1, column, 0);
    column.free();
  }

  // --check says: still active
  static void startedTwiceWrong(Intracomm world) throws MPIException {
    IntBuffer data = MPI.newIntBuffer(1);
    if (world.getRank() == 0) {
      Prequest send = world.sendInit(data, 1, MPI.INT, 1, 0);
      send.start(); // named
      send.start(); // named
      send.waitFor();
      send.free();
    } else {
      world.recv(data, 1, MPI.INT, 0, 0);
      world.recv(data, 1, MPI.INT, 0, 0);
    }
  }

  static void startedTwiceRight(Intracomm world) throws MPIException {
    IntBuffer data = MPI.newIntBuffer(1);
    if (world.getRank() == 0) {
      Prequest send = world.sendInit(data, 1, MPI.INT, 1, 0);
      send.start();
      send.waitFor();
      send.start();
      send.waitFor();
      send.free();
    } else {
      world.recv(data, 1, MPI.INT, 0, 0);
      world.recv(data, 1, MPI.INT, 0, 0);
    }
  }

  // --check says: was changed before
  static void broadcastBufferWrong(Intracomm world) throws MPIException {
    IntBuffer data = MPI.newIntBuffer(1);
    Request bcast = world.iBcast(data, 1, MPI.INT, 0); // named
    data.put(0, 5);
    bcast.waitFor(); // named
  }

  static void broadcastBufferRight(Intracomm world) throws MPIException {
    IntBuffer data = MPI.newIntBuffer(1);
    data.put(0, 5);
    Request bcast = world.iBcast(data, 1, MPI.INT, 0);
    bcast.waitFor();
  }

  // --check says: End its epoch first
  static void noClosingFenceWrong(Intracomm world) throws MPIException {
    Win win = new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, world);
    win.fence(0);
    win.put(MPI.newIntBuffer(1), 1, MPI.INT, 1 - world.getRank(), 0, 1, MPI.INT); // named
    win.free(); // named
  }

  static void noClosingFenceRight(Intracomm world) throws MPIException {
    Win win = new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, world);
    win.fence(0);
    win.put(MPI.newIntBuffer(1), 1, MPI.INT, 1 - world.getRank(), 0, 1, MPI.INT);
    win.fence(0);
    win.free();
  }

  // --explore says: deadlock
  static void wildcardWrong(Intracomm world) throws MPIException {
    if (world.getRank() == 0) {
      world.recv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, 0); // named
      world.recv(new int[1], 1, MPI.INT, 2, 0); // named
    } else {
      world.send(new int[1], 1, MPI.INT, 0, 0);
    }
  }

  static void wildcardRight(Intracomm world) throws MPIException {
    if (world.getRank() == 0) {
      world.recv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, 0);
      world.recv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, 0);
    } else {
      world.send(new int[1], 1, MPI.INT, 0, 0);
    }
  }
}
