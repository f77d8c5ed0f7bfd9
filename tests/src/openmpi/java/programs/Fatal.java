package programs;

import mpi.Datatype;
import mpi.File;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** The last rank fails in the way that the argument names, while the others wait for it. */
public final class Fatal {
  private Fatal() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    Intracomm copy = world.dup();
    if (world.getRank() == world.getSize() - 1) {
      try {
        switch (args[0]) {
          case "inherited" -> {
            world.setErrhandler(MPI.ERRORS_RETURN);
            copy.send(new int[1], 1, MPI.INT, 17, 0);
          }
          case "request" -> {
            copy.setErrhandler(MPI.ERRORS_ABORT);
            copy.send(new int[3], 3, MPI.INT, copy.getRank(), 0);
            Request.waitAll(
                new Request[] {copy.iRecv(MPI.newIntBuffer(2), 2, MPI.INT, MPI.ANY_SOURCE, 0)});
          }
          case "datatype" -> Datatype.createContiguous(-1, MPI.INT);
          case "handler" -> world.callErrhandler(MPI.ERR_OTHER);
          case "file" -> {
            File file = new File(MPI.COMM_SELF, "pom.xml", MPI.MODE_RDONLY);
            file.setErrhandler(MPI.ERRORS_ARE_FATAL);
            file.seek(-3, MPI.SEEK_SET);
          }
          case "abort" -> world.abort(42);
          default -> throw new IllegalArgumentException(args[0]);
        }
      } catch (MPIException thrown) {
        System.out.println("thrown: " + thrown);
      }
    }
    world.barrier();
    MPI.Finalize();
  }
}
