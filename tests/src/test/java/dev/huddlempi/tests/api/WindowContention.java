package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Op;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;

/** All ranks add to one counter at rank 0, in each way and in each kind of window. */
final class WindowContention {
  /** Each rank goes on for this long, so that ranks also lose their cores in mid-update. */
  private static final long NANOS = 40_000_000;

  private static final int FEWEST_UPDATES = 20;
  private static final int TICKETS = 100;

  private WindowContention() {}

  @Check
  static void byAccumulate(Comm comm) {
    Buf one = Buf.of(new long[] {1});
    count(
        comm,
        true,
        (window, counter) -> {
          window.accumulate(one, counter, Op.SUM);
          window.flush(0);
        });
  }

  @Check
  static void byFetchAndOp(Comm comm) {
    count(comm, true, (window, counter) -> window.fetchAndOp(1, counter, Op.SUM));
  }

  @Check
  static void byCompareAndSwap(Comm comm) {
    count(
        comm,
        true,
        (window, counter) -> {
          long guess;
          long found = 0;
          do {
            guess = found;
            found = window.compareAndSwap(guess, guess + 1, counter);
          } while (found != guess);
        });
  }

  @Check
  static void byExclusiveLock(Comm comm) {
    long[] value = new long[1];
    count(
        comm,
        false,
        (window, counter) -> {
          window.lock(0);
          window.get(Buf.of(value), counter);
          window.flush(0);
          Thread.yield();
          value[0]++;
          window.put(Buf.of(value), counter);
          window.unlock(0);
        });
  }

  @Check
  static void noTicketIsDrawnTwice(Comm comm) {
    OpenWindow.forEachKind(
        comm,
        8,
        open -> {
          long[] mine = new long[TICKETS];
          long[] all = new long[TICKETS * comm.size()];
          open.window().lockAll();
          Arrays.setAll(mine, i -> open.window().fetchAndOp(1, open.at(0, 0), Op.SUM));
          open.window().unlockAll();
          comm.allgather(Buf.of(mine), Buf.of(all));
          Arrays.sort(all);
          assertThat(all).isEqualTo(LongStream.range(0, all.length).toArray());
        });
  }

  private static void count(Comm comm, boolean underSharedLock, BiConsumer<Window, Target> addOne) {
    OpenWindow.forEachKind(
        comm,
        8,
        open -> {
          Window window = open.window();
          if (underSharedLock) {
            window.lockShared(0);
          }
          long updates = 0;
          for (long start = System.nanoTime();
              updates < FEWEST_UPDATES || System.nanoTime() - start < NANOS;
              updates++) {
            addOne.accept(window, open.at(0, 0));
          }
          if (underSharedLock) {
            window.unlock(0);
          }
          long total = comm.allreduce(updates, Op.SUM);
          window.sync();
          assertThat(open.memory().getLong(0)).isEqualTo(comm.rank() == 0 ? total : 0);
        });
  }
}
