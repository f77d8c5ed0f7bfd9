package dev.huddlempi.jmh;

import dev.huddlempi.Mpi;
import mpi.MPI;
import mpi.MPIException;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Rank 0 runs JMH without a fork, since a forked JVM is no rank. Rank 1 answers its calls. */
public final class Job {
  private Job() {}

  public static void main(String[] args) throws MPIException, RunnerException {
    MPI.Init(args);
    Calls calls = new Calls();
    if (Mpi.world().rank() == 0) {
      new Runner(options(Calls.class).addProfiler(GCProfiler.class).build()).run();
      calls.dismissPartner();
      new Runner(options(DeepQueues.class).build()).run();
    } else {
      calls.serveAsPartner();
    }
    MPI.Finalize();
  }

  private static ChainedOptionsBuilder options(Class<?> benchmarks) {
    return new OptionsBuilder()
        .include(benchmarks.getName())
        .forks(0)
        .warmupIterations(5)
        .warmupTime(TimeValue.milliseconds(400))
        .measurementIterations(15)
        .measurementTime(TimeValue.milliseconds(300));
  }
}
