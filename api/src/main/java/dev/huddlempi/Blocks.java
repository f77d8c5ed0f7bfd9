package dev.huddlempi;

import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.message.Slices;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One block for each rank, as the v and w forms of the collectives take them. A rank that does not
 * use its blocks may make them of a null buffer, counts or displacements.
 */
public final class Blocks {
  /** In an alltoall, says that the blocks to send lie where the blocks received will go. */
  public static final Blocks IN_PLACE = of();

  /** Blocks of a buffer that this rank does not use. */
  private static final Blocks ABSENT = new Blocks(ranks -> new Buf[0], null);

  private final IntFunction<Buf[]> cutter;
  private final @Nullable FittedBlocks fitted;

  private Blocks(IntFunction<Buf[]> cutter, @Nullable FittedBlocks fitted) {
    this.cutter = cutter;
    this.fitted = fitted;
  }

  /** Blocks anywhere, of any types: the w form. */
  public static Blocks of(Buf... blocks) {
    return new Blocks(new Given(blocks.clone()), null);
  }

  /** Blocks of the given counts, one right after another. */
  public static Blocks of(@Nullable Buf all, int @Nullable [] counts) {
    if (all == null || all.isAbsent() || counts == null) {
      return ABSENT;
    }
    Buf[] blocks = new Buf[counts.length];
    long offset = 0;
    for (int block = 0; block < counts.length; block++) {
      blocks[block] = all.slice(offset, counts[block]);
      offset += counts[block];
    }
    return of(blocks);
  }

  /** Blocks of the given counts, at displacements that count items. */
  public static Blocks of(
      @Nullable Buf all, int @Nullable [] counts, int @Nullable [] displacements) {
    if (all == null || all.isAbsent() || counts == null || displacements == null) {
      return ABSENT;
    }
    ErrorKind.checkSameLength("displacements", displacements.length, "counts", counts.length);
    Buf[] blocks = new Buf[counts.length];
    for (int block = 0; block < counts.length; block++) {
      blocks[block] = all.slice(displacements[block], counts[block]);
    }
    return of(blocks);
  }

  /** Blocks of one count, at displacements that count items. */
  public static Blocks of(@Nullable Buf all, int count, int @Nullable [] displacements) {
    if (displacements == null) {
      return ABSENT;
    }
    int[] counts = new int[displacements.length];
    Arrays.fill(counts, count);
    return of(all, counts, displacements);
  }

  /** Blocks of one count, one right after another. */
  public static Blocks of(@Nullable Buf all, int count) {
    return all == null || all.isAbsent()
        ? ABSENT
        : new Blocks(ranks -> cut(all, ranks, (long) count * ranks), null);
  }

  /** The whole buffer shared out; where it does not divide, the first blocks get one item more. */
  public static Blocks evenly(@Nullable Buf all) {
    return all == null || all.isAbsent()
        ? ABSENT
        : new Blocks(ranks -> cut(all, ranks, all.count()), null);
  }

  /**
   * Room for blocks of whatever counts their senders pass, one right after another. Afterwards
   * {@link #counts} tells what came. To send from, it is the same as {@link #evenly}.
   */
  public static Blocks fitted(@Nullable Buf all) {
    return all == null || all.isAbsent()
        ? ABSENT
        : new Blocks(evenly(all).cutter, new FittedBlocks(all));
  }

  private static Buf[] cut(Buf all, int ranks, long items) {
    Buf[] blocks = new Buf[ranks];
    long start = 0;
    for (int block = 0; block < ranks; block++) {
      long end = Slices.start(items, ranks, block + 1);
      blocks[block] = all.slice(start, end - start);
      start = end;
    }
    return blocks;
  }

  /** The counts that {@link #fitted} blocks last received. */
  public long[] counts() {
    if (fitted == null) {
      throw ErrorKind.ARG.error(
          "asks for the counts of blocks that were not made by Blocks.fitted.");
    }
    return fitted.counts.clone();
  }

  boolean isFitted() {
    return fitted != null;
  }

  /** The blocks as they are cut for a number of ranks. */
  Buf[] cutFor(CommunicatorState communicator, int ranks) {
    if (this == ABSENT) {
      throw communicator.error(
          ErrorKind.BUFFER,
          "was given null for a buffer, counts or displacements that this rank needs.");
    }
    Buf[] blocks = cutter.apply(ranks);
    if (blocks.length != ranks) {
      throw communicator.error(
          ErrorKind.COUNT,
          "needs " + ranks + " blocks, one for each rank, but was given " + blocks.length + ".");
    }
    return blocks;
  }

  SendBlocks toSend(CommunicatorState communicator, int ranks) {
    return SendBlocks.of(regionsOf(cutFor(communicator, ranks)));
  }

  static Region[] regionsOf(Buf[] blocks) {
    Region[] regions = new Region[blocks.length];
    for (int block = 0; block < blocks.length; block++) {
      regions[block] = blocks[block].region();
    }
    return regions;
  }

  /** The memory of each block, for a call in place, which has to know the counts beforehand. */
  Region[] rooms(CommunicatorState communicator, int ranks) {
    if (fitted != null) {
      throw communicator.error(ErrorKind.ARG, "needs the counts of its blocks to work in place.");
    }
    Buf[] blocks = cutFor(communicator, ranks);
    Region[] rooms = new Region[ranks];
    for (int block = 0; block < ranks; block++) {
      rooms[block] = blocks[block].writable(communicator);
    }
    return rooms;
  }

  ReceiveBlocks toReceive(CommunicatorState communicator, int ranks) {
    if (fitted == null) {
      return ReceiveBlocks.of(rooms(communicator, ranks));
    }
    fitted.all.writable(communicator);
    fitted.counts = new long[ranks];
    return fitted;
  }

  /** Blocks that are cut already, whatever the number of ranks. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Given(Buf[] blocks) implements IntFunction<Buf[]> {

    @Override
    public Buf[] apply(int ranks) {
      return blocks;
    }
  }

  private static final class FittedBlocks implements ReceiveBlocks {
    private final Buf all;
    private long[] counts = new long[0];
    private long position;

    FittedBlocks(Buf all) {
      this.all = all;
    }

    @Override
    public Region room(int block, long bytes) {
      long start = block == 0 ? 0 : position;
      long taken = Math.min(bytes, all.bytes() - start);
      position = start + taken;
      counts[block] = taken == 0 ? 0 : taken / all.type().size();
      return all.memory().slice(start, taken);
    }

    @Override
    public boolean isPacked() {
      return true;
    }
  }
}
