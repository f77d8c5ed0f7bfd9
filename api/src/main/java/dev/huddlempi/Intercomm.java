package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.runtime.bootstrap.RankRuntime;
import dev.huddlempi.runtime.communicator.Agreement;
import dev.huddlempi.runtime.communicator.CommunicatorSplit;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.dynamic.Connections;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A communicator between two groups. Ranks in its calls name the remote group's. In a collective
 * with a root, the root passes {@link Mpi#ROOT}, the rest of its group {@link Mpi#PROC_NULL}.
 */
public final class Intercomm extends Communicator {
  Intercomm(CommunicatorState state) {
    super(state);
  }

  static Intercomm join(
      Comm local, int leader, @Nullable Communicator bridge, int remoteLeader, int tag) {
    CommunicatorState own = local.state;
    CollectiveArguments.rooted(own, own.team, leader);
    long[] contextAndSize = new long[2];
    int[] theirs = new int[0];
    if (local.rank() == leader) {
      if (bridge == null) {
        throw own.error(
            ErrorKind.COMM, "needs, at the leader, a communicator that reaches the other leader.");
      }
      long[] mine = {own.process.contexts.next(), local.size()};
      bridge.sendrecv(Buf.of(mine), remoteLeader, tag, Buf.of(contextAndSize), remoteLeader, tag);
      contextAndSize[0] = Math.min(contextAndSize[0], mine[0]);
      theirs = new int[(int) contextAndSize[1]];
      bridge.sendrecv(Buf.of(own.members), remoteLeader, tag, Buf.of(theirs), remoteLeader, tag);
    }
    local.bcast(Buf.of(contextAndSize), leader);
    int[] remote = Arrays.copyOf(theirs, (int) contextAndSize[1]);
    local.bcast(Buf.of(remote), leader);
    if (remote.length == 0 || new Group(remote).intersection(local.group()).size() > 0) {
      throw own.error(
          ErrorKind.GROUP,
          "needs a remote leader whose group has no member in common with this one.");
    }
    if (local.group().union(new Group(remote)).difference(Mpi.world().group()).size() > 0) {
      RankRuntime.running()
          .connections()
          .linkGroups(
              own,
              leader,
              text ->
                  requireNonNull(bridge)
                      .objects()
                      .<String>sendrecv(text, remoteLeader, tag, remoteLeader, tag)
                      .get());
    }
    return local.inherit(
        new Intercomm(new CommunicatorState(own.process, contextAndSize[0], own.members, remote)));
  }

  /** Joins a group of another job, whose leader only the root looks for. */
  static Intercomm joinJob(
      Comm local, int root, Function<Connections, CommunicatorState> findLeader) {
    CollectiveArguments.rooted(local.state, local.state.team, root);
    Optional<Intercomm> leaders;
    try {
      leaders =
          new Agreement(local.state)
              .get(
                  () ->
                      local.rank() == root
                          ? Optional.of(
                              new Intercomm(findLeader.apply(RankRuntime.running().connections())))
                          : Optional.empty());
    } catch (MpiException error) {
      // The handler has already seen a mismatch of the agreement's own collectives.
      throw error.errorClass() == ErrorClass.NOT_SAME ? error : local.state.report(error);
    }
    try (Intercomm bridge = leaders.orElse(null)) {
      return join(local, root, bridge, 0, 0);
    }
  }

  public int remoteSize() {
    return state.peers.length;
  }

  public Group remoteGroup() {
    return new Group(state.peers);
  }

  @Override
  public Intercomm dup() {
    return duplicate(Intercomm::new);
  }

  @Override
  public Pending<Intercomm> idup() {
    return startDuplicate(Intercomm::new);
  }

  /** Collective: one communicator of both groups. The group that passes true comes last. */
  public Comm merge(boolean high) {
    return inherit(new Comm(CommunicatorSplit.merge(state, high ? 1 : 0)));
  }

  /** Collective: joins both sides' ranks of each colour. A colour on one side only gives none. */
  public Optional<Intercomm> split(OptionalInt color, int key) {
    return split(color, key, Intercomm::new);
  }

  /** Collective: joins the subgroups that the two sides pass. If either is empty, it gives none. */
  public Optional<Intercomm> create(Group members) {
    OptionalInt place = checkSubgroup(members).rank();
    return split(place.isPresent() ? OptionalInt.of(0) : place, place.orElse(0));
  }
}
