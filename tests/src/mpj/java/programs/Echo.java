package programs;

import java.nio.file.Path;
import java.util.List;
import mpi.MPI;

/** Prints what the launcher gave it. */
public final class Echo {
  private Echo() {}

  public static void main(String[] args) {
    List<String> own = List.of(MPI.Init(args));
    if (MPI.COMM_WORLD.Rank() == 0) {
      System.out.println(
          MPI.COMM_WORLD.Size()
              + " "
              + own
              + " "
              + System.getProperty("key")
              + " "
              + Path.of("").toAbsolutePath().getFileName());
    }
    MPI.Finalize();
  }
}
