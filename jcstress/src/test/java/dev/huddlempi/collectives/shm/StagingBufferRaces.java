package dev.huddlempi.collectives.shm;

import dev.huddlempi.transport.memory.Regions;
import java.nio.ByteBuffer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJJ_Result;

/** Any outcome that is not listed fails. */
public final class StagingBufferRaces {
  private static final int HALF_BYTES = 128;

  /** In another cache line than the round. */
  private static final int WORD = 64;

  private StagingBufferRaces() {}

  private static StagingBuffer entry() {
    return new StagingBuffer(
        Regions.mapped(ByteBuffer.allocateDirect(2 * HALF_BYTES), 0, 2 * HALF_BYTES));
  }

  private static void post(StagingBuffer entry, int round) {
    entry.memory().putLong(entry.payloadPosition(round) + WORD, 10L * round);
    entry.post(round, 20L * round, 30 * round);
  }

  private static void readFirstRound(StagingBuffer entry, JJJ_Result seen) {
    if (entry.hasPosted(1)) {
      seen.r1 = entry.memory().getLong(entry.payloadPosition(1) + WORD);
      seen.r2 = entry.signature(1);
      seen.r3 = entry.sequence(1);
    } else {
      seen.r1 = -1;
      seen.r2 = -1;
      seen.r3 = -1;
    }
  }

  /** Whoever sees a round sees all of it, even while the owner posts the next. */
  @JCStressTest
  @Outcome(
      id = {"-1, -1, -1", "10, 20, 30"},
      expect = Expect.ACCEPTABLE)
  @State
  public static class Publication {
    private final StagingBuffer entry = entry();

    @Actor
    public void owner() {
      post(entry, 1);
      post(entry, 2);
    }

    @Actor
    public void reader(JJJ_Result seen) {
      readFirstRound(entry, seen);
    }
  }

  /** A half is written again only after the reader's next post, so no read meets that write. */
  @JCStressTest
  @Outcome(id = "10, 20, 30", expect = Expect.ACCEPTABLE)
  @State
  public static class Reuse {
    private final StagingBuffer owners = entry();
    private final StagingBuffer readers = entry();

    public Reuse() {
      post(owners, 1);
      post(owners, 2);
    }

    @Actor
    public void owner() {
      if (readers.hasPosted(2)) {
        post(owners, 3);
      }
    }

    @Actor
    public void reader(JJJ_Result seen) {
      readFirstRound(owners, seen);
      post(readers, 2);
    }
  }
}
