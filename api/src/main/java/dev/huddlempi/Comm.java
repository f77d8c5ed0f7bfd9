package dev.huddlempi;

import dev.huddlempi.collectives.Team;
import dev.huddlempi.transport.progress.Channel;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks talk to each other: MPI's intracommunicator. */
public class Comm extends ValueCollectives {
  Comm(Session session, long context, Group group) {
    super(session, context, group);
  }

  @Override
  public Comm dup() {
    return duplicate(context -> new Comm(session(), context, group()));
  }

  @Override
  public Pending<? extends Comm> idup() {
    return startDuplicate(context -> new Comm(session(), context, group()));
  }

  /**
   * Collective: a communicator of the ranks with the same colour, ordered by key and then by rank.
   */
  public final Comm split(int color, int key) {
    return split(OptionalInt.of(color), key).orElseThrow();
  }

  /** A split in which a rank without a colour gets no communicator. */
  public final Optional<Comm> split(OptionalInt color, int key) {
    return split(color, key, Comm::new);
  }

  /** Collective: a communicator of the ranks that can share memory with this one. */
  public final Comm splitShared(int key) {
    return split(hostOf(rank()), key);
  }

  final int hostOf(int member) {
    return channel().link(member).host();
  }

  interface Maker<C extends Comm> {
    C make(Session session, long context, Group group);
  }

  final <C extends Comm> Optional<C> split(OptionalInt color, int key, Maker<C> maker) {
    Census census = new Census(this, group(), color, key);
    Group members = census.companions(group());
    return color.isEmpty()
        ? Optional.empty()
        : Optional.of(inherit(maker.make(session(), census.contextOf(members), members)));
  }

  /**
   * Collective over this communicator: a communicator for a group's members. Ranks may pass
   * different groups, if those do not overlap.
   */
  public final Optional<Comm> create(Group members) {
    OptionalInt place = checkSubgroup(members).rank();
    return split(place.isPresent() ? OptionalInt.of(members.member(0)) : place, place.orElse(0));
  }

  /** Like {@link #create}, but only the members call it. Tags keep concurrent calls apart. */
  public final Optional<Comm> createFromGroup(Group members, int tag) {
    messenger().checkDestination(Mpi.PROC_NULL, tag);
    if (checkSubgroup(members).rank().isEmpty()) {
      return Optional.empty();
    }
    long[] agreed = {session().contexts().next()};
    adHoc(members, Contexts.Purpose.CREATE_FROM_GROUP, tag).bcast(Buf.of(agreed), 0);
    return Optional.of(inherit(new Comm(session(), agreed[0], members)));
  }

  /**
   * Blocking collectives among an ordered list of ranks, without making a communicator. Only those
   * ranks call them, all with the same list; a root is an index into it.
   */
  public final Collectives<Void> among(int... ranks) {
    Group members;
    try {
      members = group().include(ranks);
    } catch (MpiException badList) {
      throw report(badList);
    }
    if (members.rank().isEmpty()) {
      throw error(
          ErrorClass.RANK,
          "was given the ranks "
              + Arrays.toString(ranks)
              + ", and the caller, "
              + rank()
              + ", is not one of them.");
    }
    return adHoc(members, Contexts.Purpose.AMONG, 0);
  }

  private Collectives<Void> adHoc(Group members, Contexts.Purpose purpose, int tag) {
    long context = Contexts.derive(context(), purpose, tag, members.members());
    Channel channel =
        new Channel(
            session().endpoint(),
            context,
            members.members(),
            members.rank().orElseThrow(),
            () -> "a list of ranks of " + this);
    return new CollectiveView<>(this, Team.adHoc(channel), Form::blocking);
  }

  /**
   * Collective over this communicator and another, disjoint one: joins them. The two leaders reach
   * each other through {@code bridge}, which only they need.
   */
  public final Intercomm createIntercomm(
      int leader, @Nullable Communicator bridge, int remoteLeader, int tag) {
    return Intercomm.join(this, leader, bridge, remoteLeader, tag);
  }

  /**
   * Collective: starts a job of the root's commands, and returns once all its ranks have called
   * Init. They find this group as {@link Mpi#parent}.
   */
  public final Intercomm spawn(int root, Command... commands) {
    return Rendezvous.spawn(this, root, () -> List.of(commands));
  }

  /** Collective: waits for a group to connect to the root's port. */
  public final Intercomm accept(@Nullable Port port, int root) {
    return Rendezvous.accept(this, port, root);
  }

  /** Collective: waits for a group to accept at the root's port. */
  public final Intercomm connect(@Nullable Port port, int root) {
    return Rendezvous.connect(this, port, root);
  }

  /** Collective: lays the first ranks out as a grid, row by row. Ranks beyond it get none. */
  public final Optional<CartComm> createCart(int[] dims, boolean[] periodic) {
    Grid grid = new Grid(dims, periodic);
    return firstRanks(
        grid.size(), (session, context, group) -> new CartComm(session, context, group, grid));
  }

  /** Collective: gives the first ranks the listed neighbours. Ranks beyond the list get none. */
  public final Optional<GraphComm> createGraph(int[][] neighbors) {
    int[][] graph = GraphComm.checkedCopy(neighbors);
    return firstRanks(
        graph.length, (session, context, group) -> new GraphComm(session, context, group, graph));
  }

  private <C extends Comm> Optional<C> firstRanks(long count, Maker<C> maker) {
    if (count > size()) {
      throw error(
          ErrorClass.TOPOLOGY,
          "describes " + count + " ranks, but the communicator has " + size() + ".");
    }
    return split(rank() < count ? OptionalInt.of(0) : OptionalInt.empty(), 0, maker);
  }

  /** Collective: a graph of which each rank gives the edges that end and start at it. */
  public final DistGraphComm createDistGraphAdjacent(
      List<DistGraphComm.Neighbor> sources, List<DistGraphComm.Neighbor> destinations) {
    return DistGraphComm.adjacent(this, sources, destinations);
  }

  /** Collective: a graph of which each rank gives any of the edges. */
  public final DistGraphComm createDistGraph(List<DistGraphComm.Edge> edges) {
    return DistGraphComm.scattered(this, edges);
  }

  @Override
  final Team everyone() {
    return team();
  }
}
