package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.FutureTask;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Goes through the whole dialect in one job, from before Init until after Finalize. */
public final class Tour {
  private static final Intracomm WORLD = MPI.COMM_WORLD;

  private Tour() {}

  public static void main(String[] args) throws Exception {
    assertNotRunning(false, "before MPI is initialized");
    int level = Integer.parseInt(args[0]);
    if (level == MPI.THREAD_SINGLE) {
      assertThat(MPI.Init(args)).isSameAs(args);
    } else {
      assertThat(MPI.InitThread(args, level)).isEqualTo(level);
    }
    assertRunning(level);
    WORLD.setErrhandler(MPI.ERRORS_RETURN);
    for (Chapter chapter :
        List.of(
            new Constants(),
            new BufferRules(),
            new Slices(),
            new Breaches(),
            new Messages(),
            new Requests(),
            new Datatypes(),
            new Structs(),
            new Movements(false),
            new Movements(true),
            new Reductions(false),
            new Reductions(true),
            new Operations(),
            new Communicators(),
            new Intercommunicators(false),
            new Intercommunicators(true),
            new Topologies(),
            new Neighborhoods(false),
            new Neighborhoods(true),
            new Windows(false),
            new Windows(true),
            new FileCalls(),
            new Annotations())) {
      chapter.check();
      WORLD.barrier();
    }
    int rank = WORLD.getRank();
    MPI.Finalize();
    assertNotRunning(true, "after MPI was finalized");
    Chapter.assertError(0, () -> MPI.Init(args));
    System.out.println("rank " + rank + " is done");
  }

  private static void assertRunning(int level) throws Exception {
    assertThat(MPI.isInitialized()).isTrue();
    assertThat(MPI.isFinalized()).isFalse();
    assertThat(MPI.queryThread()).isEqualTo(level);
    assertThat(MPI.isThreadMain()).isTrue();
    FutureTask<Boolean> elsewhere = new FutureTask<>(MPI::isThreadMain);
    new Thread(elsewhere).start();
    assertThat(elsewhere.get()).isFalse();
    double before = MPI.wtime();
    Thread.sleep(2);
    assertThat(MPI.wtime() - before).isGreaterThan(0.001);
    double[] latestEntry = {MPI.wtime()};
    WORLD.allReduce(latestEntry, 1, MPI.DOUBLE, MPI.MAX);
    assertThat(MPI.wtime()).isGreaterThanOrEqualTo(latestEntry[0]);
    assertThat(MPI.wtick()).isStrictlyBetween(0.0, 0.001);
    assertThat(MPI.INFO_ENV.get("host")).isNotEmpty().isEqualTo(MPI.getProcessorName());
    assertThat(WORLD.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
    Chapter.assertError(0, () -> MPI.Init(new String[0]));
  }

  private static void assertNotRunning(boolean after, String text) throws MPIException {
    assertThat(MPI.isInitialized()).isEqualTo(after);
    assertThat(MPI.isFinalized()).isEqualTo(after);
    Chapter.assertError(0, WORLD::getRank, text);
    Chapter.assertError(0, WORLD::barrier, text);
    Chapter.assertError(0, () -> WORLD.send(new int[1], 1, MPI.INT, 0, 0), text);
    Chapter.assertError(0, () -> WORLD.bcast(new int[1], 1, MPI.INT, 0), text);
    Chapter.assertError(0, MPI.INT::getSize, text);
    Chapter.assertError(0, Info::new, text);
    Chapter.assertError(0, MPI::Finalize, text);
    assertThat(MPI.getVersion().getVersion()).isEqualTo(3);
    assertThat(MPI.getVersion().getSubVersion()).isEqualTo(1);
    assertThat(MPI.getLibVersion()).startsWith("Huddle");
    assertThat(MPI.slice(MPI.newIntBuffer(3), 1).capacity()).isEqualTo(2);
    MPI.pControl(1, null);
  }
}
