package programs;

import java.nio.ByteBuffer;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Frees a receive's memory before its message comes. Reflection lets it compile on every JDK. */
public final class ClosedArena {
  private static final int BYTES = 8;

  private ClosedArena() {}

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    MPI.COMM_SELF.setErrhandler(MPI.ERRORS_RETURN);
    Request[] pending = {receiveIntoFreedMemory()};
    MPI.COMM_SELF.send(new byte[BYTES], BYTES, MPI.BYTE, 0, 0);
    try {
      while (!Request.testAll(pending)) {
        Thread.onSpinWait();
      }
    } catch (MPIException error) {
      System.out.println(error.getMessage());
    }
    MPI.Finalize();
  }

  private static Request receiveIntoFreedMemory() throws Exception {
    boolean incubating = Runtime.version().feature() == 17;
    String prefix = incubating ? "jdk.incubator.foreign." : "java.lang.foreign.";
    Class<?> arenas = Class.forName(prefix + (incubating ? "ResourceScope" : "Arena"));
    Class<?> segments = Class.forName(prefix + "MemorySegment");
    try (AutoCloseable arena =
        (AutoCloseable) arenas.getMethod(incubating ? "newSharedScope" : "ofShared").invoke(null)) {
      Object segment =
          incubating
              ? segments.getMethod("allocateNative", long.class, arenas).invoke(null, BYTES, arena)
              : arenas.getMethod("allocate", long.class).invoke(arena, BYTES);
      ByteBuffer buffer = (ByteBuffer) segments.getMethod("asByteBuffer").invoke(segment);
      return MPI.COMM_SELF.iRecv(buffer, BYTES, MPI.BYTE, 0, 0);
    }
  }
}
