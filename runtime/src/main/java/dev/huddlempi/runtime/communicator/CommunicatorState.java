package dev.huddlempi.runtime.communicator;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.schedule.MismatchException;
import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.CollectiveCall;
import dev.huddlempi.runtime.check.Leaks;
import dev.huddlempi.runtime.check.Phase;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.protocol.RandomWildcards;
import dev.huddlempi.transport.protocol.Scheduling;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What lies behind a communicator's handle. A group is an array of process ids, in rank order. */
public final class CommunicatorState implements MatchingContext.Owner {
  public final ProcessState process;
  public final long context;

  /** This rank's own group. */
  public final int[] members;

  /** The group that ranks in calls refer to: the remote one, if this is an intercommunicator. */
  public final int[] peers;

  /** The members; of an intercommunicator, both groups, in an order that both agree on. */
  final int[] bothGroups;

  /** For point-to-point messages. */
  public final Channel channel;

  /** For the program's collectives. */
  public final Team team;

  /** For collectives among {@link #bothGroups}. */
  public final Team everyone;

  /** The name by which reports refer to the communicator, or empty. */
  public volatile String name = "";

  /** Sees each error before the call throws it. */
  public volatile @Nullable Consumer<RuntimeException> errorHandler;

  /** How many partitioned transfers have been planned, by pairing. */
  final Map<PartitionedTransfer.Pairing, Integer> partitionedTransfers = new ConcurrentHashMap<>();

  /** How many collectives {@code --check} has seen. */
  int checkedCalls;

  private String kind = "a communicator";
  private Role role = Role.COMMUNICATOR;
  private boolean freed;

  /** The kind of handle that the program holds. Windows and files have a hidden communicator. */
  public enum Role {
    COMMUNICATOR,
    WINDOW,
    FILE
  }

  public CommunicatorState(ProcessState process, long context, int[] members, int[] peers) {
    this.process = process;
    this.context = context;
    this.members = members;
    this.peers = peers;
    channel = channel(context, peers, members);
    Channel collective = channel(context + Contexts.COLLECTIVES, peers, members);
    if (Arrays.equals(members, peers)) {
      bothGroups = members;
      team = Team.intra(collective, process.stagingPool);
      everyone = team;
    } else {
      boolean first = members[0] < peers[0];
      bothGroups =
          IntStream.concat(
                  IntStream.of(first ? members : peers), IntStream.of(first ? peers : members))
              .toArray();
      team = Team.inter(collective, members.length);
      everyone = Team.intra(channel(context + Contexts.BOTH_GROUPS, bothGroups, bothGroups), null);
    }
  }

  /** A channel to some processes, which know this rank by its place in {@code own}. */
  Channel channel(long id, int[] to, int[] own) {
    return new Channel(process.endpoint, id, to, ProcessState.rankIn(own, process.processId), this);
  }

  /** The same groups in another context. */
  public CommunicatorState duplicate(long newContext) {
    return new CommunicatorState(process, newContext, members, peers);
  }

  /** A team of some members for blocking collectives, in a context that each derives by itself. */
  public Team subteam(int[] group, Contexts.Purpose purpose, int tag) {
    long id = Contexts.derive(context, purpose, tag, group);
    int rank = ProcessState.rankIn(group, process.processId);
    return Team.adHoc(
        new Channel(process.endpoint, id, group, rank, () -> "a list of ranks of " + this));
  }

  public int rank() {
    return channel.rank();
  }

  public int size() {
    return members.length;
  }

  public int hostOf(int peer) {
    return channel.link(peer).host();
  }

  public long countHosts() {
    return IntStream.range(0, peers.length).map(this::hostOf).distinct().count();
  }

  public boolean isWithinJob() {
    return IntStream.of(bothGroups).allMatch(id -> ProcessState.rankIn(process.world, id) >= 0);
  }

  /** Makes this the hidden communicator of a handle, which reports describe as, say, "a window". */
  public void hideBehind(Role handle, String description) {
    role = handle;
    kind = description;
    process.contexts.markInternal(context);
  }

  public Role role() {
    return role;
  }

  @Override
  public boolean carriesProgramMessages(MatchingContext other) {
    return other == channel && role == Role.COMMUNICATOR;
  }

  @Override
  public String title() {
    return toString();
  }

  @Override
  public String toString() {
    return name.isEmpty() ? kind + " of " + RankList.count(size()) : name;
  }

  /** Whether a call with this peer and tag can skip all further checks of them. */
  public boolean canSkipChecks(int peer, int tag) {
    return !Checking.ON && (peer | tag) >= 0 && peer < peers.length && !freed && process.running;
  }

  /** The same for a receive, whose source may be -1 for any, and whose tag may be any. */
  public boolean canSkipReceiveChecks(int from, int tag) {
    return canSkipChecks(
        from == -1 && !RandomWildcards.ON ? 0 : from, tag == Channel.ANY ? 0 : tag);
  }

  /** Runs a blocking collective on one of this communicator's teams. */
  public void run(Team on, Collective collective, BlockCheck blocks) {
    checkOpen();
    Channel ranks = (on.isInter() ? everyone : on).channel();

    if (Scheduling.ON) {
      Scheduling.scheduler().enteringCollective(ranks);
    }
    CollectiveCall checked =
        Checking.ON ? CheckedCollectives.enter(this, on, collective, blocks) : null;
    try {
      on.run(collective);
      throwIfCopyFailed();
    } catch (MismatchException mismatch) {
      throw error(mismatch);
    }
    if (Checking.ON) {
      CheckedCollectives.leave(this, on, requireNonNull(checked));
    }
    if (Scheduling.ON
        && ((Checking.ON && CheckedCollectives.waitsForAll(this))
            || (!on.isInter() && Signature.waitsForAll(collective.signature())))) {
      Scheduling.scheduler().synchronised(ranks);
    }
  }

  public void barrier() {
    if (Checking.ON) {
      run(team, AlgorithmSelector.barrier(team), BlockCheck.NONE);
      return;
    }
    checkOpen();
    try {
      team.barrier();
    } catch (MismatchException mismatch) {
      throw error(mismatch);
    }
  }

  /** Collective: returns once each rank has called this too, or has ended. */
  public void disconnect() {
    long id = Contexts.derive(context, Contexts.Purpose.DISCONNECT, 0);
    new FinalizeBarrier(channel(id, bothGroups, bothGroups), "disconnect").run();
  }

  public void free() {
    freed = true;
    if (Checking.ON) {
      Leaks.remove(this);
    }
    team.close();
    process.contexts.forgetInternal(context);
  }

  public boolean isFreed() {
    return freed;
  }

  public void checkOpen() {
    if (freed) {
      throw error(
          role == Role.COMMUNICATOR
              ? ErrorKind.COMM
              : role == Role.WINDOW ? ErrorKind.WIN : ErrorKind.FILE,
          "was called on " + kind + " that has been freed.");
    }
    process.checkRunning();
    if (Checking.ON && role != Role.WINDOW) {
      Phase.end();
    }
  }

  /** Reports memory that was freed or reshaped while an operation of this rank used it. */
  public void throwIfCopyFailed() {
    String defect = Region.takeFailedCopy();
    if (defect != null) {
      throw error(
          ErrorKind.BUFFER, "finds that an operation has failed, because it used " + defect);
    }
  }

  /** The valid range is from 0 up to, and without, {@code limit}. */
  public void checkInRange(ErrorKind kindOfError, String what, long value, long limit) {
    if (value < 0 || value >= limit) {
      throw report(kindOfError.outOfRange(what, value, limit));
    }
  }

  /** Shows an error to the handler, and returns it for throwing. */
  public RuntimeException report(RuntimeException error) {
    process.unmatchedCollectives.waive();
    Consumer<RuntimeException> handler = errorHandler;
    if (handler != null) {
      handler.accept(error);
    }
    return error;
  }

  public RuntimeException error(ErrorKind kindOfError, String problem) {
    return report(kindOfError.error(problem));
  }

  public RuntimeException error(MismatchException mismatch) {
    String problem =
        role == Role.COMMUNICATOR
            ? String.valueOf(mismatch.getMessage())
            : "meets a different call of another rank on "
                + this
                + ". All its ranks must make the same collective calls in the same order.";
    RankProcess.current().ifPresent(rank -> rank.noteCollectiveMismatch(problem));
    return error(mismatch.isTruncation() ? ErrorKind.TRUNCATE : ErrorKind.NOT_SAME, problem);
  }
}
