package dev.huddlempi.cli.bench;

import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Window;
import java.util.Arrays;
import java.util.Locale;

/**
 * Times the cases of {@code huddle bench}. The arguments are {@code table} or {@code tsv}, and then
 * the cases.
 */
public final class Benchmark {
  private static final double WARM_UP_SECONDS = 0.6;
  private static final double BATCH_SECONDS = 0.05;
  private static final int BATCHES = 5;

  /** The table shows a bandwidth only from this size on: smaller messages measure latency. */
  private static final int MIN_BANDWIDTH_BYTES = 1024;

  private Benchmark() {}

  public static void main(String[] args) {
    boolean tsv = args[0].equals("tsv");
    Comm world = Mpi.init();
    if (world.rank() == 0 && !tsv) {
      System.out.printf(
          "%d ranks on %d processors, Java %s%n%-16s%14s%10s%n",
          world.size(),
          Runtime.getRuntime().availableProcessors(),
          Runtime.version(),
          "case",
          "microseconds",
          "GB/s");
    }
    try (Window window = Window.allocate(world, Operations.WINDOW_BYTES, Datatype.BYTE)) {
      window.lockAll();
      Operations operations = new Operations(world, window);
      for (String name : Arrays.asList(args).subList(1, args.length)) {
        BenchmarkCase measured = BenchmarkCase.valueOf(name);
        double micros =
            secondsPerRepetition(world, operations.of(measured)) * 1e6 / measured.operations;
        if (world.rank() == 0) {
          System.out.println(tsv ? measured + "\t" + micros : row(measured, micros));
        }
      }
      window.unlockAll();
    }
    Mpi.finish();
  }

  private static String row(BenchmarkCase measured, double micros) {
    String time = String.format(Locale.ROOT, "%-16s%14.3f", measured, micros);
    return measured.bytes < MIN_BANDWIDTH_BYTES
        ? time
        : time + String.format(Locale.ROOT, "%10.2f", measured.bytes / micros / 1e3);
  }

  private static double secondsPerRepetition(Comm world, Runnable operation) {
    int repetitions = 1;
    double warmed = 0;
    while (warmed < WARM_UP_SECONDS) {
      double seconds = timeBatch(world, operation, repetitions);
      warmed += seconds;
      repetitions *= seconds < BATCH_SECONDS ? 2 : 1;
    }
    double[] times = new double[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
      times[i] = timeBatch(world, operation, repetitions);
    }
    Arrays.sort(times);
    return times[BATCHES / 2] / repetitions;
  }

  /** Repeats an operation, and returns the seconds that the slowest rank took. */
  private static double timeBatch(Comm world, Runnable operation, int repetitions) {
    world.barrier();
    double began = Mpi.wtime();
    for (int i = 0; i < repetitions; i++) {
      operation.run();
    }
    return world.allreduce(Mpi.wtime() - began, Op.MAX);
  }
}
