package dev.huddlempi;

import dev.huddlempi.runtime.bootstrap.LaunchedFunction;
import dev.huddlempi.runtime.bootstrap.RankRuntime;

/** The main class of the ranks that {@link Mpi#launch} starts. */
final class LaunchedRank {
  private LaunchedRank() {}

  public static void main(String[] args) {
    LaunchedFunction.runOnRank(
        function -> {
          Object result = ((Mpi.RankFunction<?>) function).apply(Mpi.init());
          RankRuntime.running().finish();
          return result;
        });
  }
}
