package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static dev.huddlempi.tests.api.OpenWindow.forEachKind;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Attributes;
import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Group;
import dev.huddlempi.Info;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.lang.invoke.VarHandle;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Windows: their kinds, their epochs, and what they refuse. */
final class WindowChecks {
  private WindowChecks() {}

  @Check
  static void fencesSeparateRounds(Comm comm) {
    forEachKind(
        comm,
        8,
        open -> {
          Window window = open.window();
          window.fence();
          for (int round = 0; round < 4; round++) {
            window.put(one(10 * comm.rank() + round), open.at(next(comm), 0));
            window.accumulate(one(1), open.at(0, 4), Op.SUM);
            window.fence();
            assertThat(open.memory().getInt(0)).isEqualTo(10 * previous(comm) + round);
            int[] sum = new int[1];
            window.get(Buf.of(sum), open.at(0, 4));
            window.fence();
            assertThat(sum).containsExactly((round + 1) * comm.size());
          }
        });
  }

  @Check
  static void groupsPostStartCompleteAndWait(Comm comm) {
    forEachKind(
        comm,
        4,
        open -> {
          Window window = open.window();
          for (int round = 1; round <= 4; round++) {
            window.post(window.group().include(previous(comm)));
            assertThat(round == 1 && window.test()).as("exposure ends before a start").isFalse();
            if (round == 1) {
              comm.barrier();
            }
            window.start(window.group().include(next(comm)));
            window.put(one(round * 100 + comm.rank()), open.at(next(comm), 0));
            window.complete();
            if (round % 2 == 0) {
              window.await();
            } else {
              while (!window.test()) {
                Thread.yield();
              }
            }
            assertThat(open.memory().getInt(0)).isEqualTo(round * 100 + previous(comm));
          }
          window.post(Group.EMPTY);
          window.start(Group.EMPTY).close();
          window.await();
        });
  }

  @Check
  static void sharedLocksAreHeldTogetherAndAFlushCompletes(Comm comm) {
    forEachKind(
        comm,
        8,
        open -> {
          Window window = open.window();
          window.lockShared(0);
          window.accumulate(one(1), open.at(0, 0), Op.SUM);
          window.flush(0);
          comm.barrier();
          int[] seen = new int[1];
          window.rget(Buf.of(seen), open.at(0, 0)).await();
          assertThat(seen).containsExactly(comm.size());
          window.unlock(0);
          window.lockAll();
          window.put(one(comm.rank() + 1), open.at(next(comm), 4));
          window.flushAll();
          comm.barrier();
          window.sync();
          assertThat(open.memory().getInt(4)).isEqualTo(previous(comm) + 1);
          window.unlockAll();
        });
  }

  /** The target leaves its loop only once the others' epochs on it have ended. */
  @Check(minRanks = 2)
  static void aTargetThatComputesIsServed(Comm comm) {
    forEachKind(
        comm,
        16,
        open -> {
          if (comm.rank() == 0) {
            while (open.memory().getLong(8) < comm.size() - 1) {
              Thread.yield();
              VarHandle.fullFence();
            }
            assertThat(open.memory().getLong(0)).isEqualTo(7L * (comm.size() - 1));
          } else {
            for (int offset : new int[] {0, 8}) {
              open.window().lock(0);
              open.window().fetchAndOp(offset == 0 ? 7 : 1, open.at(0, offset), Op.SUM);
              open.window().unlock(0);
            }
          }
        });
  }

  @Check
  static void accumulatesFromOneOriginKeepTheirOrder(Comm comm) {
    forEachKind(
        comm,
        4 * Expect.LARGE_INTS,
        open -> {
          Window window = open.window();
          Target target = open.at(next(comm), 0);
          int[] before = new int[Expect.LARGE_INTS];
          int[] after = new int[1];
          window.fence();
          window.accumulate(Buf.of(ints(Expect.LARGE_INTS, i -> i + 2)), target, Op.REPLACE);
          window.accumulate(one(5), target, Op.PROD);
          window.getAccumulate(
              Buf.of(ints(Expect.LARGE_INTS, i -> 1)), Buf.of(before), target, Op.SUM);
          window.getAccumulate(Buf.EMPTY, Buf.of(after), target, Op.NO_OP);
          window.fence();
          assertThat(Arrays.mismatch(before, ints(Expect.LARGE_INTS, i -> i == 0 ? 10 : i + 2)))
              .isNegative();
          assertThat(after).containsExactly(11);
        });
  }

  @Check
  static void compareAndSwapReplacesOnlyAnEqualValue(Comm comm) {
    forEachKind(
        comm,
        8,
        open -> {
          Target target = open.at(next(comm), 1);
          short[] found = new short[2];
          Buf values = Buf.of(new short[] {0, -3, 9});
          open.window().fence();
          for (int i = 0; i < 2; i++) {
            open.window()
                .compareAndSwap(
                    values.slice(0, 1), values.slice(i + 1, 1), Buf.of(found).slice(i, 1), target);
          }
          open.window().fence();
          assertThat(found).containsExactly(0, -3);
          assertThat(open.contents()[0] | open.contents()[3]).isZero();
          assertThat(open.memory().getShort(1)).isEqualTo((short) -3);
        });
  }

  @Check
  static void anAccessOutsideAnEpochWritesNothing(Comm comm) {
    forEachKind(
        comm,
        4,
        open -> {
          Window window = open.window();
          int peer = next(comm);
          Runnable put = () -> window.put(one(1), open.at(peer, 0));
          assertFails(
              ErrorClass.RMA_SYNC,
              put,
              "put at WindowChecks.java:",
              "rank " + peer + " outside an epoch");
          for (Runnable early :
              List.<Runnable>of(
                  () -> window.unlock(peer),
                  () -> window.flush(peer),
                  window::flushAll,
                  window::unlockAll,
                  window::complete,
                  window::await,
                  window::test)) {
            assertFails(ErrorClass.RMA_SYNC, early);
          }
          window.lockShared(comm.rank());
          if (peer != comm.rank()) {
            assertFails(ErrorClass.RMA_SYNC, put);
          }
          assertFails(ErrorClass.RMA_SYNC, () -> window.lock(comm.rank()), "locked already");
          assertFails(ErrorClass.RMA_SYNC, window::lockAll);
          assertFails(ErrorClass.RMA_SYNC, window::fence, "unlock");
          assertFails(ErrorClass.RMA_SYNC, window::close, "unlock");
          window.unlock(comm.rank());
          assertFails(ErrorClass.RMA_SYNC, put);
          window.fence();
          window.lastFence();
          assertFails(ErrorClass.RMA_SYNC, put);
          window.lastFence();
          assertThat(open.contents()).isEqualTo(new byte[4]);
        });
  }

  @Check
  static void anAccessOutsideTheWindowWritesNothing(Comm comm) {
    int length = 50_000;
    Buf tooLong = Buf.of(ints(length + 1, i -> -1));
    Datatype spread = Datatype.INT.vector(2, 1, length);
    forEachKind(
        comm,
        4 * length,
        open -> {
          Window window = open.window();
          int peer = next(comm);
          window.lockAll();
          for (Runnable access :
              List.<Runnable>of(
                  () -> window.put(tooLong, open.at(peer, 0)),
                  () -> window.get(tooLong, open.at(peer, 0)),
                  () -> window.put(one(1), open.at(peer, -1)),
                  () -> window.put(one(1), Target.at(peer, Long.MAX_VALUE)),
                  () -> window.accumulate(tooLong.slice(0, 2), open.at(peer, 0, spread, 1), Op.SUM),
                  () -> window.fetchAndOp(1, open.at(peer, 4 * length - 7), Op.SUM))) {
            // The owner of a dynamic window refuses by itself, and says so at the flush.
            assertFails(
                ErrorClass.DISP,
                () -> {
                  access.run();
                  window.flush(peer);
                },
                "rank " + peer);
          }
          window.unlockAll();
          window.lastFence();
          assertThat(Arrays.mismatch(open.contents(), new byte[4 * length])).isNegative();
        });
  }

  @Check
  static void badArgumentsAreRefused(Comm comm) {
    assertFails(ErrorClass.SIZE, () -> Window.allocate(comm, -1, Datatype.INT), "-1");
    assertFails(ErrorClass.DISP, () -> Window.create(comm, one(0), 0), "unit of 0");
    int[] memory = new int[4];
    Window window = Window.create(comm, Buf.of(memory));
    Target first = Target.at(0, 0);
    Buf two = Buf.of(new int[] {1, 2});
    Buf real = Buf.of(new float[1]);
    window.fence();
    assertFails(ErrorClass.RANK, () -> window.put(two, Target.at(comm.size(), 0)));
    assertFails(ErrorClass.TRUNCATE, () -> window.put(two, Target.at(0, 0, Datatype.INT, 1)));
    assertFails(ErrorClass.TRUNCATE, () -> window.get(two, Target.at(0, 0, Datatype.INT, 3)));
    for (long count : new long[] {-1, 1L << 61, 1L << 62}) {
      assertFails(
          ErrorClass.COUNT,
          () -> window.get(two, Target.at(0, 0, Datatype.INT, count)),
          "" + count);
    }
    assertFails(ErrorClass.COUNT, () -> window.getAccumulate(two, one(0), first, Op.SUM));
    assertFails(ErrorClass.OP, () -> window.accumulate(two, first, Op.NO_OP), "NO_OP");
    assertFails(ErrorClass.OP, () -> window.accumulate(two, first, Op.ofInts(Integer::sum)));
    assertFails(ErrorClass.OP, () -> window.accumulate(real, first, Op.BAND));
    assertFails(ErrorClass.OP, () -> comm.allreduce(1, Op.REPLACE), "REPLACE");
    assertFails(
        ErrorClass.TYPE, () -> window.accumulate(real, Target.at(0, 0, Datatype.INT, 1), Op.SUM));
    assertFails(ErrorClass.TYPE, () -> window.compareAndSwap(real, real, real, first));
    assertFails(ErrorClass.WIN, window::memory);
    assertFails(ErrorClass.WIN, () -> window.attach(two));
    window.put(two, Target.at(Mpi.PROC_NULL, 99));
    window.close();
    assertThat(memory).containsOnly(0);
    assertFails(ErrorClass.WIN, () -> window.put(two, first), "freed");
  }

  @Check
  static void ranksDifferInSizeAndUnit(Comm comm) {
    int rank = comm.rank();
    int[][] rows = new int[rank][3];
    try (Window window = Window.create(comm, Buf.of(rows), 4L * (rank + 1))) {
      assertThat(window.bytes(next(comm))).isEqualTo(12L * next(comm));
      assertThat(window.displacementUnit(next(comm))).isEqualTo(4L * (next(comm) + 1));
      window.fence();
      if (next(comm) > 0) {
        window.put(one(42), Target.at(next(comm), 1));
      }
      window.put(Buf.EMPTY, Target.at(0, 0));
    }
    assertThat(Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray())
        .isEqualTo(ints(3 * rank, i -> i == rank + 1 ? 42 : 0));
  }

  @Check
  static void sharedPartsLieOneAfterAnother(Comm comm) {
    try (Window window = Window.allocateShared(comm, comm.rank(), Datatype.INT)) {
      window.sharedMemory(next(comm)).asIntBuffer().put(ints(next(comm), i -> next(comm)));
      window.fence();
      assertThat(window.memory().asIntBuffer())
          .isEqualTo(IntBuffer.wrap(ints(comm.rank(), i -> comm.rank())));
      IntBuffer whole = window.sharedMemory().asIntBuffer();
      for (int rank = 0; rank < comm.size(); rank++) {
        for (int i = 0; i < rank; i++) {
          assertThat(whole.get()).isEqualTo(rank);
        }
      }
      assertThat(whole.remaining()).isZero();
    }
  }

  @Check
  static void detachedMemoryIsOutOfReach(Comm comm) {
    try (Window window = Window.dynamic(comm)) {
      int[] memory = new int[1];
      long address = window.attach(Buf.of(memory));
      Target target = Target.at(next(comm), comm.allgather(address)[next(comm)]);
      window.fence();
      window.put(one(1), target);
      window.fence();
      window.detach(address);
      assertFails(ErrorClass.BASE, () -> window.detach(address));
      window.fence();
      window.put(one(2), target);
      assertFails(ErrorClass.DISP, window::fence, "refused");
      assertThat(memory).containsExactly(1);
    }
  }

  @Check
  static void aWindowHasANameHintsAndAttributes(Comm comm) {
    List<String> deleted = new ArrayList<>();
    Attributes.Key<String> key = Attributes.Key.<String>create().deletedBy(deleted::add);
    try (Window window = Window.allocate(comm, 0, Datatype.INT)) {
      assertThat(window.name()).isEmpty();
      window.setName("halo");
      window.setInfo(Info.of(Map.of("no_locks", "true")));
      window.attributes().set(key, "value");
      assertThat(window.name()).isEqualTo("halo");
      assertThat(window.info().asMap()).containsEntry("no_locks", "true");
      assertThat(window.group()).isEqualTo(comm.group());
    }
    assertThat(deleted).containsExactly("value");
  }
}
