package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import org.jspecify.annotations.Nullable;

/**
 * An ordered list of ranks that run collectives together, or, for an intercommunicator, the remote
 * list that this rank runs them with. As MPI requires, one thread at a time calls it.
 */
public final class Team {
  private static final long BARRIER = Signature.of(Kind.BARRIER, Signature.NO_ROOT, 0, 0);

  private final Channel channel;
  private final int self;
  private final int ownGroupSize;
  private final Folds folds = new Folds();
  private @Nullable BoardPool untriedBoards;
  private @Nullable Board board;
  private int calls;
  private int plans;
  private boolean numbered = true;

  private Team(Channel channel, int self, int ownGroupSize, @Nullable BoardPool boards) {
    this.ownGroupSize = ownGroupSize;
    this.channel = channel;
    this.self = self;
    untriedBoards = channel.size() > 1 ? boards : null;
  }

  /** A team that this rank is one of. Without a pool it uses messages alone. */
  public static Team within(Channel channel, @Nullable BoardPool boards) {
    return new Team(channel, channel.rank(), channel.size(), boards);
  }

  /**
   * A team for blocking calls, which each member may make anew or keep as it likes. Its calls all
   * have one number, and match by their order alone.
   */
  public static Team adHoc(Channel channel) {
    Team team = within(channel, null);
    team.numbered = false;
    return team;
  }

  /** A team whose peers are another group. */
  public static Team facing(Channel channel, int ownGroupSize) {
    return new Team(channel, Steps.NOT_A_PEER, ownGroupSize, null);
  }

  public int size() {
    return channel.size();
  }

  /** This rank's number among the peers, or {@link Steps#NOT_A_PEER}. */
  public int self() {
    return self;
  }

  public int ownGroupSize() {
    return ownGroupSize;
  }

  /** This rank's number in its own group. */
  public int ownRank() {
    return channel.rank();
  }

  public boolean facesAnotherGroup() {
    return self == Steps.NOT_A_PEER;
  }

  public Channel channel() {
    return channel;
  }

  /** Runs a collective to its end. */
  public void run(Collective collective) {
    long signature = collective.signature();
    Signature.trace(channel, signature);
    int sequence = nextSequence();
    if (collective.suitsBoard && untriedBoards != null) {
      BoardPool pool = untriedBoards;
      untriedBoards = null;
      board = pool.open(this, sequence, signature);
    }
    if (collective.suitsBoard && board != null) {
      collective.onBoard(board.forCall(sequence, signature));
    } else {
      new ImmediateSteps(this, sequence, signature).perform(collective);
    }
  }

  Folds folds() {
    return folds;
  }

  /** Once the team has a board, this allocates nothing. */
  public void barrier() {
    if (board == null) {
      run(Movements.barrier(this));
    } else {
      Signature.trace(channel, BARRIER);
      board.forCall(nextSequence(), BARRIER).meet();
    }
  }

  /** Once the team has a board, this allocates nothing for a predefined operation. */
  public void allreduce(Region in, Region out, Reduction reduction) {
    if (board == null || !BoardReduction.suits(reduction, in.bytes())) {
      run(Reductions.allreduce(this, in, out, reduction));
    } else {
      long signature =
          Signature.of(Kind.ALLREDUCE, Signature.NO_ROOT, reduction.code(), in.bytes());
      Signature.trace(channel, signature);
      BoardReduction.run(board.forCall(nextSequence(), signature), in, out, reduction);
    }
  }

  /** Records a collective that is started once, now. */
  public Schedule schedule(Collective collective) {
    return new Schedule(this, nextSequence(), collective);
  }

  /**
   * Records a collective for many starts. Its number is negative, so no later call wraps onto it.
   */
  public Schedule plan(Collective collective) {
    return new Schedule(this, --plans, collective);
  }

  private int nextSequence() {
    return numbered ? calls++ & Integer.MAX_VALUE : 0;
  }

  /** Gives the board back. */
  public void close() {
    if (board != null) {
      board.leave();
      board = null;
    }
  }
}
