package programs;

import java.util.List;
import mpi.MPI;

/** Runs every check in one job, each between an Init and a Finalize of its own. */
final class Suite {
  private Suite() {}

  public static void main(String[] args) throws Exception {
    EnvironmentChecks.startAndEnd(args);
    List<Check> checks =
        List.of(
            EnvironmentChecks::run,
            MessageChecks::run,
            RequestChecks::run,
            DatatypeChecks::run,
            ObjectChecks::run,
            PackChecks::run,
            CollectiveChecks::run,
            ReductionChecks::run,
            CommunicatorChecks::run,
            TopologyChecks::run,
            BreachChecks::run);
    for (Check check : checks) {
      MPI.Init(args);
      check.run();
      MPI.Finalize();
    }
    MPI.Init(args);
    MessageChecks.leaveWithSendsUnderWay();
    System.out.println("checked " + Ring.RANK);
  }

  private interface Check {
    void run() throws Exception;
  }
}
