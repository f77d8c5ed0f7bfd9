package dev.huddlempi.cli.bench;

import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Window;
import java.util.Arrays;
import java.util.Locale;

/** Times cases as the yardstick does. The arguments are a {@link Form}, and then the cases. */
public final class Benchmark {
  private static final double WARM_UP_SECONDS = 0.6;
  private static final double BATCH_SECONDS = 0.05;
  private static final int BATCHES = 5;

  /** Below this, a rate says nothing that the time does not. */
  private static final int RATED_BYTES = 1024;

  /** How results are printed. */
  public enum Form {
    TABLE,
    TSV
  }

  private Benchmark() {}

  public static void main(String[] args) {
    Form form = Form.valueOf(args[0]);
    Comm world = Mpi.init();
    if (world.rank() == 0 && form == Form.TABLE) {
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
        Case what = Case.valueOf(name);
        double micros = secondsPerRepetition(world, operations.of(what)) * 1e6 / what.steps;
        if (world.rank() == 0) {
          System.out.println(form == Form.TSV ? what + "\t" + micros : row(what, micros));
        }
      }
      window.unlockAll();
    }
    Mpi.finish();
  }

  private static String row(Case what, double micros) {
    String time = String.format(Locale.ROOT, "%-16s%14.3f", what, micros);
    return what.bytes < RATED_BYTES
        ? time
        : time + String.format(Locale.ROOT, "%10.2f", what.bytes / micros / 1e3);
  }

  private static double secondsPerRepetition(Comm world, Runnable operation) {
    int repetitions = 1;
    double warmed = 0;
    while (warmed < WARM_UP_SECONDS) {
      double seconds = batch(world, operation, repetitions);
      warmed += seconds;
      repetitions *= seconds < BATCH_SECONDS ? 2 : 1;
    }
    double[] times = new double[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
      times[i] = batch(world, operation, repetitions);
    }
    Arrays.sort(times);
    return times[BATCHES / 2] / repetitions;
  }

  /** The time of the slowest rank. */
  private static double batch(Comm world, Runnable operation, int repetitions) {
    world.barrier();
    double began = Mpi.wtime();
    for (int i = 0; i < repetitions; i++) {
      operation.run();
    }
    return world.allreduce(Mpi.wtime() - began, Op.MAX);
  }
}
