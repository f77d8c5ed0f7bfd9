package dev.huddlempi.collectives.shm;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.message.KnomialBroadcast;
import dev.huddlempi.collectives.message.LinearExchange;
import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.Slices;
import dev.huddlempi.collectives.reduce.FoldCache;
import dev.huddlempi.collectives.schedule.BlockingSteps;
import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.spi.Link;
import org.jspecify.annotations.Nullable;

/** The staging buffers of this rank. Each rank hands out only its own, so ranks never contend. */
public final class StagingPool {
  private static final int NONE = -1;

  /** A member offers the index of a free buffer, or {@link #NONE}, and that buffer's last round. */
  private static final int OFFER_LONGS = 2;

  private final boolean[] taken;
  private final @Nullable StagingArea[] areas;

  public StagingPool(int buffers) {
    taken = new boolean[buffers];
    areas = new StagingArea[buffers];
  }

  /**
   * Opens a staging area; all members call this within the same collective. All get null if any of
   * them has no free buffer.
   */
  public @Nullable StagingArea open(
      Channel channel, FoldCache folds, int sequence, long signature) {
    int self = channel.rank();
    int index = take();
    long[] offers = new long[OFFER_LONGS * channel.size()];
    offers[OFFER_LONGS * self] = index;
    if (index != NONE) {
      offers[OFFER_LONGS * self + 1] = lastRound(channel.link(self), index);
    }
    BlockingSteps steps = new BlockingSteps(channel, self, folds, sequence, signature);
    StagingArea area = null;
    try {
      allgather(steps, Regions.of(offers));
      area = assemble(channel, folds, offers);
      return area;
    } catch (RuntimeException | Error failure) {
      steps.cancel();
      throw failure;
    } finally {
      assignOrRelease(index, area);
    }
  }

  /** The latest round in one of this rank's buffers, given its link to itself. */
  public static long lastRound(Link self, int index) {
    return new StagingBuffer(requireNonNull(self.stagingBuffer(index))).lastRound();
  }

  private static void allgather(Steps steps, Region offers) {
    Region[] blocks = Slices.equal(offers, steps.size());
    if (steps.self() == 0) {
      LinearExchange.receiveAll(steps, null, ReceiveBlocks.of(blocks));
    } else {
      steps.send(blocks[steps.self()], 0);
    }
    steps.awaitAll();
    KnomialBroadcast.run(steps, offers, 0);
    steps.awaitAll();
  }

  private static @Nullable StagingArea assemble(Channel channel, FoldCache folds, long[] offers) {
    StagingBuffer[] buffers = new StagingBuffer[channel.size()];
    long[] firstRounds = new long[buffers.length];
    for (int member = 0; member < buffers.length; member++) {
      int index = (int) offers[OFFER_LONGS * member];
      Region buffer = index == NONE ? null : channel.link(member).stagingBuffer(index);
      if (buffer == null) {
        return null;
      }
      buffers[member] = new StagingBuffer(buffer);
      firstRounds[member] = offers[OFFER_LONGS * member + 1];
    }
    return new StagingArea(channel, folds, buffers, firstRounds);
  }

  private synchronized int take() {
    for (int index = 0; index < taken.length; index++) {
      StagingArea area = areas[index];
      if (!taken[index] || (area != null && area.isClosedByAll())) {
        taken[index] = true;
        areas[index] = null;
        return index;
      }
    }
    return NONE;
  }

  private synchronized void assignOrRelease(int index, @Nullable StagingArea area) {
    if (index != NONE) {
      taken[index] = area != null;
      areas[index] = area;
    }
  }
}
