package dev.huddlempi;

import dev.huddlempi.collectives.Team;
import dev.huddlempi.transport.progress.Channel;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A communicator between two groups. Ranks in its calls name the remote group's. In a collective
 * with a root, the root passes {@link Mpi#ROOT}, the rest of its group {@link Mpi#PROC_NULL}.
 */
public final class Intercomm extends Communicator {
  /** Both groups, in an order that both agree on. */
  private final Group union;

  private final Team everyone;

  Intercomm(Session session, long context, Group local, Group remote) {
    super(session, context, local, remote);
    union = inOrder(local, remote);
    everyone =
        Team.intra(
            new Channel(
                session.endpoint(),
                context + Contexts.BOTH_GROUPS,
                union.members(),
                union.indexOf(session.processId()),
                messenger()),
            null);
  }

  private static Group inOrder(Group one, Group other) {
    return one.member(0) < other.member(0) ? one.union(other) : other.union(one);
  }

  static Intercomm join(
      Comm local, int leader, @Nullable Communicator bridge, int remoteLeader, int tag) {
    CollectiveArguments.rooted(local, local.team(), leader);
    long[] contextAndSize = new long[2];
    int[] remote = new int[0];
    if (local.rank() == leader) {
      if (bridge == null) {
        throw local.error(
            ErrorClass.COMM, "needs, at the leader, a communicator that reaches the other leader.");
      }
      long[] mine = {local.session().contexts().next(), local.size()};
      bridge.sendrecv(Buf.of(mine), remoteLeader, tag, Buf.of(contextAndSize), remoteLeader, tag);
      contextAndSize[0] = Math.min(contextAndSize[0], mine[0]);
      remote = new int[(int) contextAndSize[1]];
      bridge.sendrecv(
          Buf.of(local.group().members()), remoteLeader, tag, Buf.of(remote), remoteLeader, tag);
    }
    local.bcast(Buf.of(contextAndSize), leader);
    Group others = new Group(Arrays.copyOf(remote, (int) contextAndSize[1]));
    local.bcast(Buf.of(others.members()), leader);
    if (others.size() == 0 || others.intersection(local.group()).size() > 0) {
      throw local.error(
          ErrorClass.GROUP,
          "needs a remote leader whose group has no member in common with this one.");
    }
    if (local.group().union(others).difference(local.session().world().group()).size() > 0) {
      local
          .session()
          .connections()
          .introduce(local, leader, new Connections.Swap(bridge, remoteLeader, tag));
    }
    return local.inherit(new Intercomm(local.session(), contextAndSize[0], local.group(), others));
  }

  public int remoteSize() {
    return peers().size();
  }

  public Group remoteGroup() {
    return peers();
  }

  @Override
  public Intercomm dup() {
    return duplicate(context -> new Intercomm(session(), context, group(), peers()));
  }

  @Override
  public Pending<Intercomm> idup() {
    return startDuplicate(context -> new Intercomm(session(), context, group(), peers()));
  }

  /**
   * Collective: one communicator of both groups, in which the group that passes true comes last.
   */
  public Comm merge(boolean high) {
    Census census = new Census(this, union, OptionalInt.of(0), high ? 1 : 0);
    Group merged = census.companions(union);
    return inherit(new Comm(session(), census.contextOf(merged), merged));
  }

  /**
   * Collective: joins the ranks of each colour on both sides. A colour on one side only gives none.
   */
  public Optional<Intercomm> split(OptionalInt color, int key) {
    Census census = new Census(this, union, color, key);
    Group local = census.companions(group());
    Group remote = census.companions(peers());
    return local.size() == 0 || remote.size() == 0
        ? Optional.empty()
        : Optional.of(
            inherit(
                new Intercomm(session(), census.contextOf(inOrder(local, remote)), local, remote)));
  }

  /** Collective: joins the subgroups that the two sides pass. If either is empty, it gives none. */
  public Optional<Intercomm> create(Group members) {
    OptionalInt place = checkSubgroup(members).rank();
    return split(place.isPresent() ? OptionalInt.of(0) : place, place.orElse(0));
  }

  @Override
  Team everyone() {
    return everyone;
  }
}
