package dev.huddlempi.runtime.dynamic;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.spawn.LeaderAddress;
import dev.huddlempi.launcher.spawn.OtherJobs;
import dev.huddlempi.launcher.spawn.PortFile;
import dev.huddlempi.launcher.spawn.SpawnRequest;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.InternalCollectives;
import dev.huddlempi.runtime.communicator.ProcessState;
import dev.huddlempi.runtime.error.ErrorKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/**
 * This rank's links to other jobs. In a spawn, accept or connect, the root finds the other group's
 * leader through files, and gets an intercommunicator of the two leaders. The API then joins their
 * groups over it, as in MPI_Intercomm_create.
 */
public final class Connections {
  private static final String SEPARATOR = "\0";

  private final ProcessState process;
  private final Path job;
  private final PortRegistry ports;

  /** The jobs of other launchers, to which this rank has links. */
  private final Set<Path> otherLaunchersJobs = ConcurrentHashMap.newKeySet();

  /** Adds the programs of a new job to the request for it. */
  public interface Programs {
    void addTo(SpawnRequest request) throws LaunchException;
  }

  private interface LeaderSearch {
    LeaderAddress find() throws LaunchException, IOException;
  }

  public Connections(ProcessState process, Path job, int rank) {
    this.process = process;
    this.job = job;
    ports = new PortRegistry(job, rank);
  }

  public PortRegistry ports() {
    return ports;
  }

  public CommunicatorState spawn(Programs programs) {
    return reach(
        ErrorKind.SPAWN,
        "cannot start the job",
        () -> {
          SpawnRequest request = new SpawnRequest(ownAddress());
          programs.addTo(request);
          return request.submit();
        });
  }

  public CommunicatorState reachParent(LeaderAddress parent) {
    return reach(ErrorKind.SPAWN, "cannot reach the parent job", () -> parent);
  }

  public CommunicatorState accept(String port) {
    return reach(
        ErrorKind.PORT,
        "cannot use the port",
        () -> find(port).accept(process.processId, job, this::linkTo));
  }

  public CommunicatorState connect(String port) {
    return reach(ErrorKind.PORT, "cannot use the port", () -> find(port).connect(ownAddress()));
  }

  private PortFile find(String port) {
    String problem =
        "was given \"" + port + "\", which is not an open port of this user on this host.";
    return PortFile.find(port, job).orElseThrow(() -> ErrorKind.PORT.error(problem));
  }

  private LeaderAddress ownAddress() {
    return new LeaderAddress(process.processId, process.contexts.next(), job.toString());
  }

  private CommunicatorState reach(ErrorKind kind, String failure, LeaderSearch search) {
    try {
      LeaderAddress leader = search.find();
      linkTo(leader);
      return new CommunicatorState(
          process, leader.context(), new int[] {process.processId}, new int[] {leader.processId()});
    } catch (LaunchException refused) {
      throw kind.error(failure + ": " + refused.getMessage() + ".");
    } catch (IOException broken) {
      throw kind.error(failure + ": " + broken, broken);
    }
  }

  private void linkTo(LeaderAddress leader) throws IOException {
    linkTo(Map.of(leader.processId(), leader.address()));
  }

  private void linkTo(Map<Integer, String> addresses) throws IOException {
    addresses.values().stream()
        .map(Path::of)
        .filter(other -> !OtherJobs.shareLauncher(other, job))
        .forEach(otherLaunchersJobs::add);
    process.endpoint.linkTo(addresses);
  }

  /** Whether a running job that this rank's launcher cannot query may yet send to this rank. */
  public boolean hasPeersUnderOtherLauncher() {
    otherLaunchersJobs.removeIf(other -> !OtherJobs.isRunning(other, job));
    return !otherLaunchersJobs.isEmpty();
  }

  /**
   * Collective over two groups: links each member to all members of the other. No rank returns
   * before all have mapped their links, so any job may then end and delete its files.
   *
   * @param swap at the leader, sends a text to the other leader and returns that one's
   */
  public void linkGroups(CommunicatorState local, int leader, UnaryOperator<String> swap) {
    StringJoiner ours = new StringJoiner(SEPARATOR);
    for (int member = 0; member < local.size(); member++) {
      ours.add(String.valueOf(local.members[member])).add(local.channel.link(member).address());
    }
    boolean leads = local.rank() == leader;
    String[] theirs =
        InternalCollectives.allgather(local, leads ? swap.apply(ours.toString()) : "")
            .get(leader)
            .split(SEPARATOR, -1);
    Map<Integer, String> addresses = new HashMap<>();
    for (int at = 0; at < theirs.length; at += 2) {
      addresses.put(Integer.valueOf(theirs[at]), theirs[at + 1]);
    }
    String problem = "";
    try {
      linkTo(addresses);
    } catch (IOException failure) {
      problem = failure.toString();
    }
    problem = firstProblem(local, problem);
    problem = firstProblem(local, leads ? problem + swap.apply(problem) : "");
    if (!problem.isEmpty()) {
      throw local.error(ErrorKind.OTHER, "cannot link the two groups: " + problem);
    }
  }

  private static String firstProblem(CommunicatorState comm, String own) {
    return InternalCollectives.allgather(comm, own).stream()
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }
}
