package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.launcher.spawn.LeaderAddress;
import dev.huddlempi.launcher.spawn.RequestDirectory;
import dev.huddlempi.launcher.spawn.RequestDirectory.Request;
import dev.huddlempi.launcher.spawn.SpawnRequest;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.RankState;
import java.io.IOException;
import java.util.IdentityHashMap;

/**
 * The launcher's side of MPI_Comm_spawn. It starts the job that a rank requests, and replies once
 * all the new ranks have called Init. A failure before that is an error of the spawn call, and does
 * not end the other jobs.
 */
final class SpawnServer {
  private final JobManager manager;
  private final IdentityHashMap<RunningJob, Request<SpawnRequest>> starting =
      new IdentityHashMap<>();

  SpawnServer(JobManager manager) {
    this.manager = manager;
  }

  void serveRequests(RunningJob from) throws IOException, InterruptedException {
    RequestDirectory requests = SpawnRequest.directoryOf(from.directory().path());
    for (var next = requests.take(SpawnRequest.class);
        next.isPresent();
        next = requests.take(SpawnRequest.class)) {
      SpawnRequest spawn = next.get().content();
      RunningRank parent = from.ranks().get(JobSegment.rankOf(spawn.parent().processId()));
      try {
        starting.put(manager.start(spawn.programs(parent.program())), next.get());
      } catch (LaunchException | IOException e) {
        next.get().refuse(String.valueOf(e.getMessage()));
      }
    }
  }

  /**
   * Replies to the spawn that started this job, if the outcome is known by now. Returns false if
   * the job is still starting, or has failed to start and been ended.
   */
  boolean pollStarted(RunningJob job) {
    Request<SpawnRequest> request = starting.get(job);
    if (request == null) {
      return true;
    }
    boolean ready = true;
    for (RunningRank rank : job.ranks()) {
      if (!rank.isAlive()) {
        starting.remove(job);
        manager.end(job);
        request.refuse(
            "rank %s of the new job (%s) exited with status %s before Init"
                .formatted(rank.number(), rank.program().title(), rank.process().exitValue()));
        return false;
      }
      ready &= rank.state() != RankState.STARTING;
    }
    if (ready) {
      starting.remove(job);
      long context = request.content().parent().context();
      JobSegment segment = job.segment();
      request.grant(
          new LeaderAddress(segment.processId(0), context, segment.directory().toString()));
    }
    return ready;
  }
}
