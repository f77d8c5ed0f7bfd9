package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.huddlempi.Block;
import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.TaskPool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The task pool. */
final class PoolChecks {
  private static int callsOnThisRank;

  private static final class Unsendable extends Exception {
    private static final long serialVersionUID = 1;
    final Thread thread = Thread.currentThread();
  }

  private PoolChecks() {}

  @Check
  static void aMapEqualsASerialOneAndUsesEveryWorker(Comm comm) {
    List<Integer> inputs = IntStream.range(0, 300).boxed().toList();
    List<String> expected = inputs.stream().map(i -> "x" + i * i).toList();
    String prefix = "x";
    comm.pool(
        pool -> {
          assertThat(pool.map(inputs, i -> prefix + i * i)).isEqualTo(expected);
          assertThat(pool.map(pool.map(inputs.stream(), i -> i * i), i -> prefix + i).toList())
              .isEqualTo(expected);
          assertThat(pool.mapAsCompleted(inputs.stream(), i -> prefix + i * i).toList())
              .containsExactlyInAnyOrderElementsOf(expected);
          assertThat(pool.map(List.of(1), i -> null)).containsExactly((Object) null);
          assertThat(Set.copyOf(pool.map(inputs, i -> Mpi.world().rank())))
              .hasSize(pool.workers())
              .matches(ranks -> ranks.contains(0) == (comm.size() == 1));
        });
  }

  @Check
  static void aStreamedMapReadsOnlyALittleAhead(Comm comm) {
    comm.pool(
        pool -> {
          AtomicInteger read = new AtomicInteger();
          assertThat(
                  pool.map(Stream.generate(read::getAndIncrement), i -> -i).skip(999).findFirst())
              .contains(-999);
          assertThat(read.get()).isBetween(1000, 1100);

          AtomicInteger inner = new AtomicInteger();
          Stream<Integer> nested =
              Stream.of(1000)
                  .flatMap(count -> Stream.generate(inner::getAndIncrement).limit(count));
          pool.map(nested, i -> i).forEach(i -> assertThat(inner.get()).isLessThan(i + 100));
          assertThat(inner).hasValue(1000);
        });
  }

  @Check(minRanks = 3)
  static void aSlowTaskHoldsUpNoOther(Comm comm) {
    comm.pool(
        pool -> {
          // Task 0 ends only when the master has seen all other results.
          Iterator<Integer> results =
              pool.mapAsCompleted(
                      IntStream.range(0, 200).boxed(),
                      i -> {
                        if (i == 0) {
                          Mpi.world().sendrecv(Buf.EMPTY, 0, 1, Buf.EMPTY, 0, 1);
                        }
                        return i;
                      })
                  .iterator();
          for (int i = 1; i < 200; i++) {
            assertThat(results.next()).isPositive();
          }
          Mpi.world().send(Buf.EMPTY, Mpi.world().recv(Buf.EMPTY, Mpi.ANY_SOURCE, 1).source(), 1);
          assertThat(results.next()).isZero();
        });
  }

  @Check
  static void closingCancelsWhatAnAbandonedMapHasReadAhead(Comm comm) {
    callsOnThisRank = 0;
    comm.pool(
        pool ->
            assertThat(
                    pool.map(
                            Stream.generate(() -> 300),
                            millis -> {
                              Thread.sleep(millis);
                              return ++callsOnThisRank;
                            })
                        .findFirst())
                .contains(1));

    assertThat(comm.allreduce(callsOnThisRank, Op.SUM)).isLessThan(64);
  }

  private static int failFor(int input) throws IOException {
    if (input == 5) {
      throw new IOException("no " + input);
    }
    return input;
  }

  @Check
  static void aFailureArrivesWithTheWorkersStackAndThePoolGoesOn(Comm comm) throws Exception {
    comm.pool(
        pool -> {
          assertThatThrownBy(pool.submit(() -> failFor(5))::get)
              .isInstanceOf(ExecutionException.class)
              .hasMessageContaining("a task on rank ")
              .cause()
              .isInstanceOf(IOException.class)
              .hasStackTraceContaining("PoolChecks.failFor");
          assertThatThrownBy(() -> pool.map(List.of(4, 5, 6), PoolChecks::failFor))
              .isInstanceOf(CompletionException.class)
              .hasRootCauseMessage("no 5");
          assertThatThrownBy(
                  pool.submit(
                          () -> {
                            throw new Unsendable();
                          })
                      ::get)
              .hasMessageContaining("Unsendable");
          assertThatThrownBy(pool.submit(() -> new Object())::get)
              .hasCauseInstanceOf(java.io.NotSerializableException.class);
          Callable<Integer> plain = () -> 1;
          assertThatThrownBy(() -> pool.submit(plain))
              .isInstanceOf(RejectedExecutionException.class)
              .hasMessageContainingAll("submit at PoolChecks.java:", "Serializable");
          Block block = new Block(2, 8);
          assertThat(pool.submit(() -> failFor(block.length())).get()).isEqualTo(6);
          assertThat(pool.submit(() -> {}, 5).get()).isEqualTo(5);
        });
  }

  @Check
  static void itKeepsTheContractOfAnExecutorService(Comm comm) throws Exception {
    comm.pool(
        pool -> {
          List<TaskPool.Task<Integer>> tasks = List.of(() -> failFor(5), () -> failFor(7));
          assertThat(pool.invokeAll(tasks))
              .allMatch(Future::isDone)
              .last()
              .matches(future -> !future.isCancelled());
          assertThat(pool.invokeAny(tasks)).isEqualTo(7);
          assertThatThrownBy(() -> pool.invokeAny(tasks.subList(0, 1))).hasRootCauseMessage("no 5");

          List<Future<Integer>> slow = new ArrayList<>();
          for (int i = 0; i < pool.workers() + 2; i++) {
            slow.add(
                pool.submit(
                    () -> {
                      Thread.sleep(600);
                      return 1;
                    }));
          }
          Future<Integer> last = slow.get(slow.size() - 1);
          assertThatThrownBy(() -> last.get(1, TimeUnit.MILLISECONDS))
              .isInstanceOf(TimeoutException.class);
          assertThat(last.cancel(true)).isTrue();
          assertThatThrownBy(last::get).isInstanceOf(CancellationException.class);
          assertThat(pool.shutdownNow()).hasSizeLessThanOrEqualTo(1);
          assertThatThrownBy(() -> pool.submit(() -> 1))
              .isInstanceOf(RejectedExecutionException.class);
          assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
          assertThat(slow.get(0).get()).isEqualTo(1);
        });
  }

  @Check
  static void closingWaitsForAllTasksAndThrowsAFailureThatNobodySaw(Comm comm) {
    callsOnThisRank = 0;
    Throwable thrown =
        catchThrowable(
            () ->
                comm.pool(
                    pool -> {
                      for (int i = 0; i < 50; i++) {
                        pool.execute(() -> callsOnThisRank++);
                      }
                      pool.execute(
                          () -> {
                            throw new IllegalStateException("unseen");
                          });
                    }));

    assertThat(comm.allreduce(callsOnThisRank, Op.SUM)).isEqualTo(50);
    if (comm.rank() == 0) {
      assertThat(thrown).hasRootCauseMessage("unseen");
    } else {
      assertThat(thrown).isNull();
    }
  }
}
