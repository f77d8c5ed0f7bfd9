package dev.huddlempi.collectives;

import static dev.huddlempi.collectives.schedule.Signature.NO_ROOT;

import dev.huddlempi.collectives.reduce.FoldCache;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.BlockingSteps;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.collectives.schedule.Schedule;
import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.collectives.shm.ShmReduce;
import dev.huddlempi.collectives.shm.StagingArea;
import dev.huddlempi.collectives.shm.StagingPool;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import org.jspecify.annotations.Nullable;

/**
 * An ordered list of ranks, the peers, that this rank runs collectives with. In an
 * intercommunicator the peers are the remote group. As MPI requires, one thread at a time calls it.
 */
public final class Team {
  /** {@code MPI_ROOT}: this rank is the root of a collective on an intercommunicator. */
  public static final int ROOT = -4;

  /** {@code MPI_PROC_NULL}: another rank of the local group is the root, so this one is idle. */
  public static final int PROC_NULL = -2;

  private final Channel channel;
  private final int self;
  private final int localSize;
  private final FoldCache folds = new FoldCache();

  /** The pool to ask for a staging area; null once it has been asked, or if there is none. */
  private @Nullable StagingPool pool;

  private @Nullable StagingArea area;
  private int calls;
  private int persistentCalls;
  private boolean numbersCalls = true;

  private Team(Channel channel, int self, int localSize, @Nullable StagingPool pool) {
    this.channel = channel;
    this.self = self;
    this.localSize = localSize;
    this.pool = channel.size() > 1 ? pool : null;
  }

  /** The team of an intracommunicator. Without a pool it uses messages alone. */
  public static Team intra(Channel channel, @Nullable StagingPool pool) {
    return new Team(channel, channel.rank(), channel.size(), pool);
  }

  /** The team of an intercommunicator. */
  public static Team inter(Channel channel, int localSize) {
    return new Team(channel, Steps.NOT_A_PEER, localSize, null);
  }

  /**
   * A team for blocking calls, which each member may keep or create anew for every call. Members
   * then cannot count calls alike, so all calls have sequence number 0 and match by order alone.
   */
  public static Team adHoc(Channel channel) {
    Team team = intra(channel, null);
    team.numbersCalls = false;
    return team;
  }

  /** The number of peers. */
  public int size() {
    return channel.size();
  }

  /** This rank's number among the peers, or {@link Steps#NOT_A_PEER}. */
  public int self() {
    return self;
  }

  public int localSize() {
    return localSize;
  }

  public int localRank() {
    return channel.rank();
  }

  public boolean isInter() {
    return self == Steps.NOT_A_PEER;
  }

  /** Whether the root argument of a collective names this rank. */
  public boolean isRoot(int root) {
    return root == ROOT || root == self;
  }

  /** The root's rank in its own group, on which both groups of an intercommunicator agree. */
  int rootRank(int root) {
    return root == ROOT ? localRank() : Math.max(root, NO_ROOT);
  }

  public Channel channel() {
    return channel;
  }

  /** Runs a blocking collective. The first one that prefers shared memory opens a staging area. */
  public void run(Collective collective) {
    long signature = collective.signature();
    Signature.trace(channel, signature);
    int sequence = nextSequence();
    if (collective.prefersShm && pool != null) {
      StagingPool asked = pool;
      pool = null;
      area = asked.open(channel, folds, sequence, signature);
    }
    if (collective.prefersShm && area != null) {
      collective.onShm(area.forCall(sequence, signature));
      return;
    }
    BlockingSteps steps = new BlockingSteps(channel, self, folds, sequence, signature);
    try {
      collective.onMessages(steps);
      steps.awaitAll();
    } catch (RuntimeException | Error failure) {
      steps.cancel();
      throw failure;
    }
  }

  /** A blocking barrier, which allocates nothing once the team has a staging area. */
  public void barrier() {
    if (area == null) {
      run(AlgorithmSelector.barrier(this));
    } else {
      Signature.trace(channel, Signature.BARRIER);
      area.forCall(nextSequence(), Signature.BARRIER).barrier();
    }
  }

  /** A blocking allreduce; with a staging area and a predefined operation it allocates nothing. */
  public void allreduce(Region in, Region out, Reduction reduction) {
    if (area == null || !ShmReduce.suits(reduction, in.bytes())) {
      run(AlgorithmSelector.allreduce(this, in, out, reduction));
    } else {
      long signature = Signature.of(Kind.ALLREDUCE, NO_ROOT, reduction.code(), in.bytes());
      Signature.trace(channel, signature);
      ShmReduce.run(area.forCall(nextSequence(), signature), in, out, reduction);
    }
  }

  /** Records a nonblocking collective, which the caller must start now. */
  public Schedule schedule(Collective collective) {
    return record(collective, nextSequence());
  }

  /** Records a persistent collective. Its sequence number is negative, unlike any other call's. */
  public Schedule schedulePersistent(Collective collective) {
    return record(collective, --persistentCalls);
  }

  private Schedule record(Collective collective, int sequence) {
    Schedule schedule = new Schedule(channel, self, sequence, collective.signature());
    collective.onMessages(schedule);
    schedule.awaitAll();
    return schedule;
  }

  private int nextSequence() {
    return numbersCalls ? calls++ & Integer.MAX_VALUE : 0;
  }

  public void close() {
    if (area != null) {
      area.close();
      area = null;
    }
  }
}
