package dev.huddlempi;

import dev.huddlempi.runtime.communicator.CommunicatorSplit;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.Contexts;
import dev.huddlempi.runtime.communicator.Grid;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A communicator whose ranks talk to each other: MPI's intracommunicator. Its calls, by chapter of
 * the MPI standard:
 *
 * <dl>
 *   <dt>The ranks
 *   <dd>{@link #rank}, {@link #size} and {@link #group}. {@link #block} and {@link #owner} share
 *       out numbered items.
 *   <dt>Point-to-point
 *   <dd>{@link #send(Buf, int, int) send}, {@link #recv(Buf, int, int) recv} and {@link #sendrecv}
 *       block. {@link #isend} and {@link #irecv} return a {@link Request}, and {@link #sendInit}
 *       and {@link #recvInit} a {@link Plan} that can be started many times. The prefixes s, b and
 *       r give the synchronous, buffered and ready modes. {@link #probe} and {@link #mprobe} look
 *       at a message first. {@link #send(Object, int)} and {@link #recv(Class, int)} take and
 *       return plain values.
 *   <dt>Partitioned transfers
 *   <dd>{@link #psendInit} and {@link #precvInit}.
 *   <dt>Collectives
 *   <dd>{@link #barrier}, {@link #bcast(Buf, int) bcast}, {@link #gather(Buf, Buf, int) gather},
 *       {@link #scatter(Buf, Buf, int) scatter}, {@link #allgather(Buf, Buf) allgather}, {@link
 *       #alltoall}, {@link #reduce(Buf, Buf, Op, int) reduce}, {@link #allreduce(Buf, Buf, Op)
 *       allreduce}, {@link #reduceScatter} and {@link #scan(Buf, Buf, Op) scan}. Most also take a
 *       plain value and return the result, as {@link #allreduce(double, Op)} does. {@link
 *       #nonblocking} and {@link #persistent} give the other forms, and {@link #among} runs them on
 *       some of the ranks.
 *   <dt>Objects
 *   <dd>{@link #objects()} has the same messages and collectives for serializable values.
 *   <dt>Tasks
 *   <dd>{@link #pool} makes the other ranks the workers of rank 0.
 *   <dt>New communicators
 *   <dd>{@link #dup}, {@link #split(int, int) split}, {@link #create} and {@link #createIntercomm};
 *       {@link #close} frees one.
 *   <dt>Topologies
 *   <dd>{@link #createCart}, {@link #createGraph} and {@link #createDistGraph}.
 *   <dt>Dynamic processes
 *   <dd>{@link #spawn}, {@link #accept} and {@link #connect}.
 *   <dt>Errors and attributes
 *   <dd>{@link #setErrorHandler}, {@link #attributes} and {@link #setName}.
 *   <dt>Windows and files
 *   <dd>{@link Window#allocate} and {@link MpiFile#open} take a communicator.
 * </dl>
 */
public class Comm extends Communicator {
  private final Scalars scalars = new Scalars();

  /** One thread at a time runs a communicator's collectives, so they can share these. */
  private static final class Scalars {
    final int[] anInt = new int[1];
    final long[] aLong = new long[1];
    final float[] aFloat = new float[1];
    final double[] aDouble = new double[1];
    final boolean[] aBoolean = new boolean[1];
    private final Buf ints = Buf.of(anInt);
    private final Buf longs = Buf.of(aLong);
    private final Buf floats = Buf.of(aFloat);
    private final Buf doubles = Buf.of(aDouble);
    private final Buf booleans = Buf.of(aBoolean);

    Buf hold(int value) {
      anInt[0] = value;
      return ints;
    }

    Buf hold(long value) {
      aLong[0] = value;
      return longs;
    }

    Buf hold(float value) {
      aFloat[0] = value;
      return floats;
    }

    Buf hold(double value) {
      aDouble[0] = value;
      return doubles;
    }

    Buf hold(boolean value) {
      aBoolean[0] = value;
      return booleans;
    }
  }

  Comm(CommunicatorState state) {
    super(state);
  }

  /** This rank's share of the items 0 to {@code items} - 1. */
  public final Block block(int items) {
    return Block.of(items, size(), rank());
  }

  /** The rank whose {@link #block} of {@code items} has an item. */
  public final int owner(int item, int items) {
    return Block.owner(item, items, size());
  }

  /** Returns the root's value. */
  public final int bcast(int value, int root) {
    bcast(scalars.hold(value), root);
    return scalars.anInt[0];
  }

  public final long bcast(long value, int root) {
    bcast(scalars.hold(value), root);
    return scalars.aLong[0];
  }

  public final double bcast(double value, int root) {
    bcast(scalars.hold(value), root);
    return scalars.aDouble[0];
  }

  public final boolean bcast(boolean value, int root) {
    bcast(scalars.hold(value), root);
    return scalars.aBoolean[0];
  }

  /** At the root, every rank's value; elsewhere an empty array. */
  public final int[] gather(int value, int root) {
    int[] all = new int[rank() == root ? size() : 0];
    gather(scalars.hold(value), Buf.of(all), root);
    return all;
  }

  public final long[] gather(long value, int root) {
    long[] all = new long[rank() == root ? size() : 0];
    gather(scalars.hold(value), Buf.of(all), root);
    return all;
  }

  public final double[] gather(double value, int root) {
    double[] all = new double[rank() == root ? size() : 0];
    gather(scalars.hold(value), Buf.of(all), root);
    return all;
  }

  public final int[] allgather(int value) {
    int[] all = new int[size()];
    allgather(scalars.hold(value), Buf.of(all));
    return all;
  }

  public final long[] allgather(long value) {
    long[] all = new long[size()];
    allgather(scalars.hold(value), Buf.of(all));
    return all;
  }

  public final double[] allgather(double value) {
    double[] all = new double[size()];
    allgather(scalars.hold(value), Buf.of(all));
    return all;
  }

  /** Every rank's array, one after another. Their lengths may differ. */
  public final int[] allgather(int[] mine) {
    return ArrayCollectives.INTS.allgather(this, mine);
  }

  public final long[] allgather(long[] mine) {
    return ArrayCollectives.LONGS.allgather(this, mine);
  }

  public final double[] allgather(double[] mine) {
    return ArrayCollectives.DOUBLES.allgather(this, mine);
  }

  public final <R extends Record> R[] allgather(R[] mine) {
    return RecordCollectives.join(this, mine, objects().allgather(mine));
  }

  /** At the root, every rank's array, one after another; elsewhere an empty array. */
  public final int[] gatherv(int[] mine, int root) {
    return ArrayCollectives.INTS.gather(this, mine, root);
  }

  public final long[] gatherv(long[] mine, int root) {
    return ArrayCollectives.LONGS.gather(this, mine, root);
  }

  public final double[] gatherv(double[] mine, int root) {
    return ArrayCollectives.DOUBLES.gather(this, mine, root);
  }

  public final <R extends Record> R[] gatherv(R[] mine, int root) {
    return RecordCollectives.join(this, mine, objects().gather(mine, root));
  }

  /** Sends block i to rank i, and returns the blocks that came, one after another in rank order. */
  public final int[] alltoallv(int[][] blocks) {
    return ArrayCollectives.INTS.alltoall(this, blocks);
  }

  public final long[] alltoallv(long[][] blocks) {
    return ArrayCollectives.LONGS.alltoall(this, blocks);
  }

  public final double[] alltoallv(double[][] blocks) {
    return ArrayCollectives.DOUBLES.alltoall(this, blocks);
  }

  public final <R extends Record> R[] alltoallv(R[][] blocks) {
    List<R[]> received = objects().alltoall(Arrays.asList(blocks));
    return RecordCollectives.join(this, blocks[rank()], received);
  }

  /** The result at the root, and nothing elsewhere. */
  public final OptionalInt reduce(int value, Op op, int root) {
    Buf buf = scalars.hold(value);
    reduce(rank() == root ? Buf.IN_PLACE : buf, buf, op, root);
    return rank() == root ? OptionalInt.of(scalars.anInt[0]) : OptionalInt.empty();
  }

  public final OptionalLong reduce(long value, Op op, int root) {
    Buf buf = scalars.hold(value);
    reduce(rank() == root ? Buf.IN_PLACE : buf, buf, op, root);
    return rank() == root ? OptionalLong.of(scalars.aLong[0]) : OptionalLong.empty();
  }

  public final OptionalDouble reduce(double value, Op op, int root) {
    Buf buf = scalars.hold(value);
    reduce(rank() == root ? Buf.IN_PLACE : buf, buf, op, root);
    return rank() == root ? OptionalDouble.of(scalars.aDouble[0]) : OptionalDouble.empty();
  }

  /** At the root, the ranks' records combined from the left, in rank order. */
  public final <R extends Record> Optional<R> reduce(R value, BinaryOperator<R> op, int root) {
    Maybe<R> result = objects().reduce(value, op, root);
    return result.isPresent()
        ? Optional.of(RecordCollectives.present(this, result.get()))
        : Optional.empty();
  }

  /** At the root, the ranks' arrays combined item by item; elsewhere an empty array. */
  public final <R extends Record> R[] reduce(R[] values, BinaryOperator<R> op, int root) {
    Maybe<R[]> result = objects().reduce(values, RecordCollectives.itemByItem(this, op), root);
    return result.orElse(Arrays.copyOf(RecordCollectives.present(this, values), 0));
  }

  public final <R extends Record> R allreduce(R value, BinaryOperator<R> op) {
    return RecordCollectives.present(this, objects().allreduce(value, op));
  }

  public final <R extends Record> R[] allreduce(R[] values, BinaryOperator<R> op) {
    return RecordCollectives.present(
        this, objects().allreduce(values, RecordCollectives.itemByItem(this, op)));
  }

  public final int allreduce(int value, Op op) {
    allreduce(Buf.IN_PLACE, scalars.hold(value), op);
    return scalars.anInt[0];
  }

  public final long allreduce(long value, Op op) {
    allreduce(Buf.IN_PLACE, scalars.hold(value), op);
    return scalars.aLong[0];
  }

  public final float allreduce(float value, Op op) {
    allreduce(Buf.IN_PLACE, scalars.hold(value), op);
    return scalars.aFloat[0];
  }

  public final double allreduce(double value, Op op) {
    allreduce(Buf.IN_PLACE, scalars.hold(value), op);
    return scalars.aDouble[0];
  }

  public final boolean allreduce(boolean value, Op op) {
    allreduce(Buf.IN_PLACE, scalars.hold(value), op);
    return scalars.aBoolean[0];
  }

  public final int scan(int value, Op op) {
    scan(Buf.IN_PLACE, scalars.hold(value), op);
    return scalars.anInt[0];
  }

  public final long scan(long value, Op op) {
    scan(Buf.IN_PLACE, scalars.hold(value), op);
    return scalars.aLong[0];
  }

  public final float scan(float value, Op op) {
    scan(Buf.IN_PLACE, scalars.hold(value), op);
    return scalars.aFloat[0];
  }

  public final double scan(double value, Op op) {
    scan(Buf.IN_PLACE, scalars.hold(value), op);
    return scalars.aDouble[0];
  }

  /** Nothing at rank 0. */
  public final OptionalInt exscan(int value, Op op) {
    exscan(Buf.IN_PLACE, scalars.hold(value), op);
    return rank() > 0 ? OptionalInt.of(scalars.anInt[0]) : OptionalInt.empty();
  }

  public final OptionalLong exscan(long value, Op op) {
    exscan(Buf.IN_PLACE, scalars.hold(value), op);
    return rank() > 0 ? OptionalLong.of(scalars.aLong[0]) : OptionalLong.empty();
  }

  public final OptionalDouble exscan(double value, Op op) {
    exscan(Buf.IN_PLACE, scalars.hold(value), op);
    return rank() > 0 ? OptionalDouble.of(scalars.aDouble[0]) : OptionalDouble.empty();
  }

  /** Shares the root's array out {@link Blocks#evenly}, and returns this rank's part. */
  public final byte[] scatter(byte @Nullable [] all, int root) {
    return new ArrayCollectives<byte[]>(Byte.BYTES, byte[]::new, Buf::of).scatter(this, all, root);
  }

  public final short[] scatter(short @Nullable [] all, int root) {
    return new ArrayCollectives<short[]>(Short.BYTES, short[]::new, Buf::of)
        .scatter(this, all, root);
  }

  public final int[] scatter(int @Nullable [] all, int root) {
    return ArrayCollectives.INTS.scatter(this, all, root);
  }

  public final long[] scatter(long @Nullable [] all, int root) {
    return ArrayCollectives.LONGS.scatter(this, all, root);
  }

  public final float[] scatter(float @Nullable [] all, int root) {
    return new ArrayCollectives<float[]>(Float.BYTES, float[]::new, Buf::of)
        .scatter(this, all, root);
  }

  public final double[] scatter(double @Nullable [] all, int root) {
    return ArrayCollectives.DOUBLES.scatter(this, all, root);
  }

  public final char[] scatter(char @Nullable [] all, int root) {
    return new ArrayCollectives<char[]>(Character.BYTES, char[]::new, Buf::of)
        .scatter(this, all, root);
  }

  public final boolean[] scatter(boolean @Nullable [] all, int root) {
    return new ArrayCollectives<boolean[]>(1, boolean[]::new, Buf::of).scatter(this, all, root);
  }

  public final <R extends Record> R[] scatter(R @Nullable [] all, int root) {
    return RecordCollectives.scatter(this, all, root);
  }

  /**
   * Collective: rank 0 runs the program with a pool, and the other ranks run that pool's tasks.
   * When the program returns, the pool is closed, and all ranks return.
   */
  public final <X extends Exception> void pool(TaskPool.Program<X> program) throws X {
    TaskPool.run(this, program);
  }

  @Override
  public Comm dup() {
    return duplicate(Comm::new);
  }

  @Override
  public Pending<? extends Comm> idup() {
    return startDuplicate(Comm::new);
  }

  /** Collective: a communicator of the ranks with one colour, ordered by key and then by rank. */
  public final Comm split(int color, int key) {
    return split(OptionalInt.of(color), key).orElseThrow();
  }

  /** A split in which a rank without a colour gets no communicator. */
  public final Optional<Comm> split(OptionalInt color, int key) {
    return split(color, key, Comm::new);
  }

  /** Collective: a communicator of the ranks that can share memory with this one. */
  public final Comm splitShared(int key) {
    return split(state.hostOf(rank()), key);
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
    messages.checkDestination(Mpi.PROC_NULL, tag);
    if (checkSubgroup(members).rank().isEmpty()) {
      return Optional.empty();
    }
    long[] agreed = {state.process.contexts.next()};
    adHoc(members, Contexts.Purpose.CREATE_FROM_GROUP, tag).bcast(Buf.of(agreed), 0);
    int[] ids = members.members();
    return Optional.of(
        inherit(new Comm(new CommunicatorState(state.process, agreed[0], ids, ids))));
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
      throw state.report(badList);
    }
    if (members.rank().isEmpty()) {
      throw state.error(
          ErrorKind.RANK,
          "was given the ranks %s, and the caller, %s, is not one of them."
              .formatted(Arrays.toString(ranks), rank()));
    }
    return adHoc(members, Contexts.Purpose.AMONG, 0);
  }

  private Collectives<Void> adHoc(Group members, Contexts.Purpose purpose, int tag) {
    return new CollectiveView<>(
        this, state.subteam(members.members(), purpose, tag), CollectiveForm::blocking);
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
    return Intercomm.joinJob(
        this,
        root,
        jobs ->
            jobs.spawn(
                request -> {
                  for (Command command : commands) {
                    ErrorKind.ARG.checkNotNegative("a number of ranks", command.ranks());
                    request.add(command.ranks(), command.line(), command.workingDirectory());
                  }
                }));
  }

  /** Collective: waits for a group to connect to the root's port. */
  public final Intercomm accept(@Nullable Port port, int root) {
    return Intercomm.joinJob(this, root, jobs -> jobs.accept(Port.nameOf(port)));
  }

  /** Collective: waits for a group to accept at the root's port. */
  public final Intercomm connect(@Nullable Port port, int root) {
    return Intercomm.joinJob(this, root, jobs -> jobs.connect(Port.nameOf(port)));
  }

  /** Collective: the communicator of a window or a file. It runs no attribute callback. */
  final Comm hiddenCopy(CommunicatorState.Role role, String description) {
    Comm copy = inherit(new Comm(CommunicatorSplit.merge(state, 0)));
    copy.state.hideBehind(role, description);
    return copy;
  }

  /** Collective: lays the first ranks out as a grid, row by row. Ranks beyond it get none. */
  public final Optional<CartComm> createCart(int[] dims, boolean[] periodic) {
    Grid grid = new Grid(dims, periodic);
    return firstRanks(grid.size(), created -> new CartComm(created, grid));
  }

  /** Collective: gives the first ranks the listed neighbours. Ranks beyond the list get none. */
  public final Optional<GraphComm> createGraph(int[][] neighbors) {
    int[][] graph = GraphComm.checkedCopy(neighbors);
    return firstRanks(graph.length, created -> new GraphComm(created, graph));
  }

  private <C extends Comm> Optional<C> firstRanks(
      long count, Function<CommunicatorState, C> maker) {
    if (count > size()) {
      throw state.error(
          ErrorKind.TOPOLOGY,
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
}
