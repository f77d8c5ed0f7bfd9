package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.schedule.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The collectives that take plain values and return their result. */
public abstract class ValueCollectives extends Communicator {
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

  ValueCollectives(Session session, long context, Group group) {
    super(session, context, group, group);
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

  /** The result at the root, and nothing elsewhere. */
  public final OptionalInt reduce(int value, Op op, int root) {
    Buf buf = scalars.hold(value);
    reduce(buf, buf, op, root);
    return rank() == root ? OptionalInt.of(scalars.anInt[0]) : OptionalInt.empty();
  }

  public final OptionalLong reduce(long value, Op op, int root) {
    Buf buf = scalars.hold(value);
    reduce(buf, buf, op, root);
    return rank() == root ? OptionalLong.of(scalars.aLong[0]) : OptionalLong.empty();
  }

  public final OptionalDouble reduce(double value, Op op, int root) {
    Buf buf = scalars.hold(value);
    reduce(buf, buf, op, root);
    return rank() == root ? OptionalDouble.of(scalars.aDouble[0]) : OptionalDouble.empty();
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
    return share(all, root, Datatype.BYTE, byte[]::new, Buf::of);
  }

  public final short[] scatter(short @Nullable [] all, int root) {
    return share(all, root, Datatype.SHORT, short[]::new, Buf::of);
  }

  public final int[] scatter(int @Nullable [] all, int root) {
    return share(all, root, Datatype.INT, int[]::new, Buf::of);
  }

  public final long[] scatter(long @Nullable [] all, int root) {
    return share(all, root, Datatype.LONG, long[]::new, Buf::of);
  }

  public final float[] scatter(float @Nullable [] all, int root) {
    return share(all, root, Datatype.FLOAT, float[]::new, Buf::of);
  }

  public final double[] scatter(double @Nullable [] all, int root) {
    return share(all, root, Datatype.DOUBLE, double[]::new, Buf::of);
  }

  public final char[] scatter(char @Nullable [] all, int root) {
    return share(all, root, Datatype.CHAR, char[]::new, Buf::of);
  }

  public final boolean[] scatter(boolean @Nullable [] all, int root) {
    return share(all, root, Datatype.BOOLEAN, boolean[]::new, Buf::of);
  }

  private <A> A share(
      @Nullable A all, int root, Datatype type, IntFunction<A> allocate, Function<A, Buf> view) {
    CollectiveArguments given = CollectiveArguments.rooted(this, team(), root);
    SendBlocks blocks =
        given.isRoot()
            ? given.outgoing(all == null ? null : Blocks.evenly(view.apply(all)))
            : peer -> null;
    List<A> mine = new ArrayList<>(1);
    ReceiveBlocks inbox =
        (block, bytes) -> {
          mine.add(allocate.apply((int) (bytes / type.size())));
          return view.apply(mine.get(0)).region();
        };
    launch(AlgorithmSelector.scatter(team(), Kind.SCATTERV, 0, blocks, inbox, root));
    return mine.get(0);
  }
}
