package dev.huddlempi.launcher;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.RankState;
import java.io.IOException;
import java.util.IdentityHashMap;

/**
 * Starts the jobs that ranks order, and holds each until all its ranks have called Init. Till then
 * its failure is only the spawn's error.
 */
final class Nursery {
  private final Crews crews;
  private final IdentityHashMap<Crew, Desk.Call<SpawnOrder>> held = new IdentityHashMap<>();

  Nursery(Crews crews) {
    this.crews = crews;
  }

  void takeOrders(Crew from) throws IOException, InterruptedException {
    Desk desk = SpawnOrder.deskOf(from.directory().path());
    for (var call = desk.take(SpawnOrder.class);
        call.isPresent();
        call = desk.take(SpawnOrder.class)) {
      SpawnOrder order = call.get().request();
      Rank spawner = from.ranks().get(JobSegment.rankOf(order.parent().processId()));
      try {
        held.put(crews.start(order.programs(spawner.program())), call.get());
      } catch (LaunchException | IOException e) {
        call.get().refuse(String.valueOf(e.getMessage()));
      }
    }
  }

  /** Returns whether the job is one to watch; if not, it is still starting or has been ended. */
  boolean releases(Crew crew) {
    Desk.Call<SpawnOrder> call = held.get(crew);
    if (call == null) {
      return true;
    }
    JobSegment segment = crew.segment();
    boolean ready = true;
    for (Rank rank : crew.ranks()) {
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
          new Contact(
              segment.processId(0),
              call.request().parent().context(),
              segment.directory().toString()));
    }
    return ready;
  }
}
