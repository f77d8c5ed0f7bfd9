package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.launcher.spawn.LeaderAddress;
import dev.huddlempi.launcher.spawn.OtherJobs;
import dev.huddlempi.transport.spi.Link;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** This rank's dealings with other jobs. A rank that has none never makes this. */
final class Connections {
  private final Session session;
  private final Path job;
  private final PortRegistry ports;

  /** Jobs of other launchers, to which this rank has links. */
  private final Set<Path> outsiders = ConcurrentHashMap.newKeySet();

  Connections(Session session, Path job, int rank) {
    this.session = session;
    this.job = job;
    ports = new PortRegistry(job, rank);
  }

  Path job() {
    return job;
  }

  PortRegistry ports() {
    return ports;
  }

  /** This rank, as the one that asks for a connection. */
  LeaderAddress freshContact() {
    return new LeaderAddress(session.processId(), session.contexts().next(), job.toString());
  }

  void meet(LeaderAddress leader) throws IOException {
    meet(Map.of(leader.processId(), leader.address()));
  }

  private void meet(Map<Integer, String> addresses) throws IOException {
    addresses.values().stream()
        .map(Path::of)
        .filter(other -> !OtherJobs.shareLauncher(other, job))
        .forEach(outsiders::add);
    session.endpoint().linkTo(addresses);
  }

  /** Whether a process that the launcher cannot question may yet end a wait of this rank. */
  boolean mayHearFromOutside() {
    outsiders.removeIf(other -> !OtherJobs.isRunning(other, job));
    return !outsiders.isEmpty();
  }

  /**
   * Collective over two groups: links each member to all of the other. Nobody returns before all
   * have mapped what they need, so any job may then end and delete its files.
   *
   * @param swap at the leader, trades a value with the other leader
   */
  void introduce(Comm local, int leader, Swap swap) {
    boolean leads = local.rank() == leader;
    Map<Integer, String> ours = new HashMap<>();
    for (int member = 0; member < local.size(); member++) {
      Link link = local.channel().link(member);
      ours.put(link.processId(), link.address());
    }
    Map<Integer, String> theirs =
        requireNonNull(local.objects().bcast(leads ? swap.of(ours) : ours, leader));
    String problem = "";
    try {
      meet(theirs);
    } catch (IOException failure) {
      problem = failure.toString();
    }
    problem = local.objects().allgather(problem).stream().reduce("", Connections::either);
    problem =
        requireNonNull(
            local.objects().bcast(leads ? either(problem, swap.of(problem)) : "", leader));
    if (!problem.isEmpty()) {
      throw local.error(ErrorClass.OTHER, "cannot link the two groups: " + problem);
    }
  }

  private static String either(String first, String second) {
    return first.isEmpty() ? second : first;
  }

  /** The way from one leader to the other. */
  record Swap(@Nullable Communicator bridge, int remoteLeader, int tag) {
    <T> T of(T ours) {
      return requireNonNull(bridge)
          .objects()
          .<T>sendrecv(ours, remoteLeader, tag, remoteLeader, tag)
          .get();
    }
  }
}
