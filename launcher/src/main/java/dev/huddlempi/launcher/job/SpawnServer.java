package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.launcher.spawn.LeaderAddress;
import dev.huddlempi.launcher.spawn.RequestDirectory;
import dev.huddlempi.launcher.spawn.SpawnRequest;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.RankState;
import java.io.IOException;
import java.util.IdentityHashMap;

/**
 * Starts the jobs that ranks order, and holds each until all its ranks have called Init. Till then
 * its failure is only the spawn's error.
 */
final class SpawnServer {
  private final JobManager crews;
  private final IdentityHashMap<RunningJob, RequestDirectory.Call<SpawnRequest>> held =
      new IdentityHashMap<>();

  SpawnServer(JobManager crews) {
    this.crews = crews;
  }

  void takeOrders(RunningJob from) throws IOException, InterruptedException {
    RequestDirectory desk = SpawnRequest.deskOf(from.directory().path());
    for (var call = desk.take(SpawnRequest.class);
        call.isPresent();
        call = desk.take(SpawnRequest.class)) {
      SpawnRequest order = call.get().request();
      RunningRank spawner = from.ranks().get(JobSegment.rankOf(order.parent().processId()));
      try {
        held.put(crews.start(order.programs(spawner.program())), call.get());
      } catch (LaunchException | IOException e) {
        call.get().refuse(String.valueOf(e.getMessage()));
      }
    }
  }

  /** Returns whether the job is one to watch; if not, it is still starting or has been ended. */
  boolean releases(RunningJob crew) {
    RequestDirectory.Call<SpawnRequest> call = held.get(crew);
    if (call == null) {
      return true;
    }
    JobSegment segment = crew.segment();
    boolean ready = true;
    for (RunningRank rank : crew.ranks()) {
      if (!rank.process().isAlive()) {
        held.remove(crew);
        crews.end(crew);
        call.refuse(
            "rank "
                + rank.number()
                + " of the new job ("
                + rank.program().title()
                + ") exited with status "
                + rank.process().exitValue()
                + " before Init");
        return false;
      }
      ready &= segment.state(rank.number()) != RankState.STARTING;
    }
    if (ready) {
      held.remove(crew);
      call.grant(
          new LeaderAddress(
              segment.processId(0),
              call.request().parent().context(),
              segment.directory().toString()));
    }
    return ready;
  }
}
