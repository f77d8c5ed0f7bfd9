package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.memory.RawCopy;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.agrona.BufferUtil;
import org.agrona.UnsafeApi;

/**
 * Lets a hypervisor bring the job's cores together. It may run two virtual cores that claim one
 * cache on dies that share none, where a line takes five times as long, and it seldom moves a core
 * that never idles. So spinning ranks now and then pass a line around and time it, and one that
 * keeps finding it far away offers a {@link Naps nap}. Where that does not help, naps soon become
 * rare.
 */
final class CoreDistance {
  /** Measured this way, a line takes up to 40 ns within a die, and 100 or more between two. */
  private static final long FAR_NANOS = 80;

  /** A line that has lain longer may have left the caches, and would seem far from any core. */
  private static final long FRESH_NANOS = 500_000;

  private static final int FAR_STREAK = 4;
  private static final int NEAR_STREAK = 16;

  /**
   * If timings come more slowly, the ranks mostly compute, and a nap would cost more than it gains.
   */
  private static final long BRISK_STREAK_NANOS = 8_000_000;

  /** One nap in twenty to fifty ends on a nearer core. */
  private static final int NAPS_PER_DOUBLING = 32;

  private static final int MOST_DOUBLINGS = 10;
  private static final long CALM_NANOS = 20_000_000;
  private static final long RANK_MASK = SegmentDescriptor.MAX_RANKS - 1;

  private final int rank;
  private final long batonAddress;
  private final long lastNapAddress;
  private final long vainNapsAddress;
  private int farTimes;
  private int nearTimes;
  private long farSince;

  /** What Linux says of the cores; read when they are first found to be far apart. */
  private static final class Topology {
    private static final String CORES = "/sys/devices/system/cpu/";
    static final boolean CLAIMS_ONE_CACHE = claimsOneCache();

    private static boolean claimsOneCache() {
      try (InputStream all = new FileInputStream(CORES + "online");
          InputStream near = new FileInputStream(CORES + "cpu0/cache/index3/shared_cpu_list")) {
        return Arrays.equals(all.readAllBytes(), near.readAllBytes());
      } catch (IOException otherSystem) {
        return false;
      }
    }
  }

  CoreDistance(JobSegment segment, int rank) {
    this.rank = rank;
    long header = BufferUtil.address(segment.memory());
    batonAddress = header + SegmentDescriptor.BATON_OFFSET;
    lastNapAddress = header + SegmentDescriptor.LAST_NAP_OFFSET;
    vainNapsAddress = header + SegmentDescriptor.VAIN_NAPS_OFFSET;
  }

  /** Takes the baton, and returns whether this rank should offer a nap. */
  boolean isNapDue() {
    // Reading this first keeps the page's translation out of the timing.
    UnsafeApi.getLongVolatile(null, vainNapsAddress);
    long began = System.nanoTime();
    long mine = (began & ~RANK_MASK) | rank;
    long found = UnsafeApi.getAndSetLong(null, batonAddress, mine);
    long taken = System.nanoTime();
    UnsafeApi.getAndSetLong(null, batonAddress, mine);
    long overhead = System.nanoTime() - taken;
    return (found & RANK_MASK) != rank
        && Math.abs(began - found) < FRESH_NANOS
        && note(taken - began - overhead, began)
        && Topology.CLAIMS_ONE_CACHE;
  }

  /** Notes how long a line took from another rank, and returns whether it is time for a nap. */
  boolean note(long lineNanos, long now) {
    if (lineNanos >= FAR_NANOS) {
      nearTimes = 0;
      farSince = farTimes == 0 ? now : farSince;
      if (++farTimes < FAR_STREAK) {
        return false;
      }
      farTimes = 0;
      RawCopy.expectFarCores(true);
      return now - farSince < BRISK_STREAK_NANOS && claimNap(now);
    }
    farTimes = 0;
    if (++nearTimes == NEAR_STREAK) {
      nearTimes = 0;
      RawCopy.expectFarCores(false);
      forgetNapsIfOver(now);
    }
    return false;
  }

  private static long period(long vainNaps) {
    return (4 * Naps.NANOS) << Math.min(MOST_DOUBLINGS, vainNaps / NAPS_PER_DOUBLING);
  }

  /** Other ranks may still be far apart, and then they nap as soon as they may. */
  private void forgetNapsIfOver(long now) {
    long last = UnsafeApi.getLongVolatile(null, lastNapAddress);
    long vain = UnsafeApi.getLongVolatile(null, vainNapsAddress);
    if (vain != 0 && Math.abs(now - last) > period(vain) + CALM_NANOS) {
      UnsafeApi.putLongVolatile(null, vainNapsAddress, 0);
    }
  }

  /** One rank's nap holds up the others, so the whole job keeps one count. */
  private boolean claimNap(long now) {
    long last = UnsafeApi.getLongVolatile(null, lastNapAddress);
    long vain = UnsafeApi.getLongVolatile(null, vainNapsAddress);
    if (Math.abs(now - last) < period(vain)
        || !UnsafeApi.compareAndSetLong(null, lastNapAddress, last, now)) {
      return false;
    }
    UnsafeApi.putLongVolatile(null, vainNapsAddress, vain + 1);
    return true;
  }
}
