package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Collectives;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Collectives in flight together, among a list, with counts left out, and on scalars. */
final class CollectiveChecks {
  private CollectiveChecks() {}

  @Check
  static void manyAreInFlightTogetherWithMessages(Comm comm) {
    int size = comm.size();
    int rank = comm.rank();
    for (int length : new int[] {1, 40_000}) {
      int[] wild = new int[1];
      int[] spread = ints(length, i -> rank + i);
      int[] sum = ints(length, i -> i);
      int[] prefix = new int[length];
      int[] swapped = ints(size * length, i -> rank);
      int[] planned = new int[1];
      List<Request> requests = new ArrayList<>();
      Plan plan = comm.persistent().allreduce(one(rank), Buf.of(planned), Op.MAX);
      requests.add(comm.irecv(Buf.of(wild), Mpi.ANY_SOURCE, Mpi.ANY_TAG));
      requests.add(comm.nonblocking().bcast(Buf.of(spread), size - 1));
      requests.add(comm.nonblocking().allreduce(Buf.IN_PLACE, Buf.of(sum), Op.SUM));
      requests.add(plan.start());
      requests.add(comm.nonblocking().barrier());
      assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(size);
      requests.add(comm.nonblocking().scan(Buf.of(ints(length, i -> 1)), Buf.of(prefix), Op.SUM));
      comm.ssend(one(rank), next(comm), 0);
      requests.add(comm.nonblocking().alltoall(Buf.IN_PLACE, Buf.of(swapped)));
      Collections.shuffle(requests, new Random(rank));
      requests.forEach(Request::await);
      assertThat(wild).containsExactly(previous(comm));
      assertThat(spread).isEqualTo(ints(length, i -> size - 1 + i));
      assertThat(sum).isEqualTo(ints(length, i -> size * i));
      assertThat(prefix).isEqualTo(ints(length, i -> rank + 1));
      assertThat(swapped).isEqualTo(ints(size * length, i -> i / length));
      assertThat(planned).containsExactly(size - 1);
      comm.barrier();
    }
  }

  @Check
  static void plansMayStartInAnotherOrderOnEachRank(Comm comm) {
    int[] sums = new int[4];
    List<Plan> plans = new ArrayList<>();
    for (int i = 0; i < sums.length; i++) {
      plans.add(comm.persistent().allreduce(one(i), Buf.of(sums).slice(i, 1), Op.SUM));
    }
    Collections.rotate(plans, comm.rank());
    plans.forEach(Plan::start);
    Request.awaitAll(plans);
    assertThat(sums).isEqualTo(ints(sums.length, i -> i * comm.size()));
  }

  @Check(minRanks = 2)
  static void aBarrierHoldsEveryRankUntilTheLastHasCome(Comm comm) throws InterruptedException {
    for (Runnable barrier :
        List.<Runnable>of(comm::barrier, () -> comm.nonblocking().barrier().await())) {
      if (comm.rank() == 1) {
        Thread.sleep(30);
        assertThat(comm.iprobe(Mpi.ANY_SOURCE, 0)).isEmpty();
      }
      barrier.run();
      comm.send(Buf.EMPTY, 1, 0);
      for (int peer = 0; comm.rank() == 1 && peer < comm.size(); peer++) {
        comm.recv(Buf.EMPTY, peer, 0);
      }
    }
  }

  @Check(minRanks = 3)
  static void overlappingListsDoNotDisturbEachOther(Comm comm) {
    int rank = comm.rank();
    int last = comm.size() - 1;
    int[][] lists = {{last, 0}, {0, last}, {1, last, 0}, {1}, {last, 1}};
    for (int[] list : lists) {
      int place = IntStream.of(list).boxed().toList().indexOf(rank);
      if (place < 0) {
        assertFails(ErrorClass.RANK, () -> comm.among(list), "is not one of them");
        continue;
      }
      int root = list.length - 1;
      int[] value = {rank};
      comm.among(list).bcast(Buf.of(value), root);
      assertThat(value).containsExactly(list[root]);

      int[] all = new int[2 * list.length];
      all[2 * place] = rank;
      Buf evens = Buf.of(all).as(Datatype.INT.resized(0, 8));
      comm.among(list).allgather(Buf.IN_PLACE, evens);
      assertThat(all).isEqualTo(ints(all.length, i -> i % 2 == 0 ? list[i / 2] : 0));
      comm.among(list).scatter(place == 0 ? evens : null, Buf.of(value), 0);
      assertThat(value).containsExactly(rank);

      int[] gathered = new int[list.length];
      comm.among(list).gatherv(one(rank), Buf.of(gathered), root);
      assertThat(gathered).isEqualTo(place == root ? list : new int[list.length]);
    }
    assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(comm.size());
  }

  @Check(minRanks = 2)
  static void listsOfTheSameRanksMayBeServedInAnotherOrder(Comm comm) {
    int[] value = new int[1];
    if (comm.rank() == 0) {
      comm.among(0, 1).bcast(one(1), 0);
      comm.among(1, 0).bcast(one(2), 1);
    } else if (comm.rank() == 1) {
      comm.among(1, 0).bcast(Buf.of(value), 1);
      assertThat(value).containsExactly(2);
      comm.among(0, 1).bcast(Buf.of(value), 0);
      assertThat(value).containsExactly(1);
    }
  }

  @Check(minRanks = 2)
  static void oneRankMayKeepTheViewOfAListThatAnotherAsksForAgain(Comm comm) {
    if (comm.rank() < 2) {
      Collectives<?> kept = comm.among(0, 1);
      for (int round = 0; round < 3; round++) {
        int[] both = new int[2];
        (comm.rank() == 0 ? kept : comm.among(0, 1)).allgather(one(round), Buf.of(both));
        assertThat(both).containsExactly(round, round);
      }
    }
  }

  @Check
  static void countsMayBeLeftOut(Comm comm) {
    int size = comm.size();
    int rank = comm.rank();
    int[] whole = ints(2 * size + 2, i -> i);
    int[] mine = comm.scatter(rank == 0 ? whole : null, 0);
    assertThat(mine).hasSize(whole.length / size + (rank < whole.length % size ? 1 : 0));
    int[] again = new int[mine.length];
    comm.scatterv(rank == 0 ? Buf.of(whole) : null, Buf.of(again), 0);
    assertThat(again).isEqualTo(mine);

    int[] room = new int[whole.length + 1];
    comm.gatherv(Buf.of(mine), Buf.of(room), size - 1);
    assertThat(room).isEqualTo(Arrays.copyOf(rank == size - 1 ? whole : new int[0], room.length));

    Blocks fitted = Blocks.fitted(Buf.of(new int[size * size]));
    comm.alltoallv(Blocks.of(Buf.of(new int[size * rank]), rank), fitted);
    assertThat(fitted.counts()).isEqualTo(LongStream.range(0, size).toArray());

    int[] reversed = new int[size];
    comm.allgatherv(one(rank), Blocks.of(Buf.of(reversed), 1, ints(size, i -> size - 1 - i)));
    assertThat(reversed).isEqualTo(ints(size, i -> size - 1 - i));
    assertThat(comm.scatter(new double[] {0.5}, 0)).hasSize(rank == 0 ? 1 : 0);
  }

  @Check
  static void scalarFormsReturnTheirResult(Comm comm) {
    int size = comm.size();
    int rank = comm.rank();
    int last = size - 1;
    long big = 1L << 40;
    assertThat(comm.bcast(rank, last)).isEqualTo(last);
    assertThat(comm.bcast(big + rank, last)).isEqualTo(big + last);
    assertThat(comm.bcast(rank + 0.5, last)).isEqualTo(last + 0.5);
    assertThat(comm.bcast(rank == last, last)).isTrue();
    assertThat(comm.gather(rank, last)).isEqualTo(ints(rank == last ? size : 0, i -> i));
    assertThat(comm.gather(big, 0)).hasSize(rank == 0 ? size : 0).doesNotContain(0);
    assertThat(comm.gather(0.5, 0)).hasSize(rank == 0 ? size : 0).doesNotContain(0);
    assertThat(comm.allgather(big * rank)[last]).isEqualTo(big * last);
    assertThat(comm.allgather(0.5 * rank)[last]).isEqualTo(0.5 * last);
    assertThat(comm.reduce(2, Op.PROD, last).orElse(-1)).isEqualTo(rank == last ? 1 << size : -1);
    assertThat(comm.reduce(big, Op.SUM, 0).orElse(-1)).isEqualTo(rank == 0 ? big * size : -1);
    assertThat(comm.reduce(0.5, Op.SUM, 0).orElse(-1)).isEqualTo(rank == 0 ? 0.5 * size : -1);
    assertThat(comm.allreduce(1L << rank, Op.BOR)).isEqualTo((1L << size) - 1);
    assertThat(comm.allreduce(0.5f, Op.SUM)).isEqualTo(0.5f * size);
    assertThat(comm.allreduce(rank == last ? Double.NaN : 1, Op.MAX)).isNaN();
    assertThat(comm.allreduce(rank == last, Op.LOR)).isTrue();
    assertThat(comm.allreduce(rank + 1, Op.ofInts((left, right) -> 10 * left + right)))
        .isEqualTo(Integer.parseInt("1234567".substring(0, size)));
    assertThat(comm.scan(1, Op.SUM)).isEqualTo(rank + 1);
    assertThat(comm.scan(big, Op.SUM)).isEqualTo(big * (rank + 1));
    assertThat(comm.scan(0.5f, Op.SUM)).isEqualTo(0.5f * (rank + 1));
    assertThat(comm.scan(1.0, Op.ofDoubles((left, right) -> left - right))).isEqualTo(1 - rank);
    assertThat(comm.exscan(rank, Op.MAX).orElse(-1)).isEqualTo(rank - 1);
    assertThat(comm.exscan(big, Op.SUM).orElse(0)).isEqualTo(big * rank);
    assertThat(comm.exscan(0.5, Op.SUM).orElse(0)).isEqualTo(0.5 * rank);
  }

  @Check
  static void aUserOperationSeesItemsAsTheirTypeLaysThemOut(Comm comm) {
    Datatype ends = Datatype.INT.vector(2, 1, 2);
    Op firstAndLast =
        Op.of(
            (left, right, count, type) -> {
              assertThat(type).isSameAs(ends);
              for (int item = 0; item < count; item++) {
                int at = item * (int) type.extent();
                right.putInt(at, left.getInt(at));
              }
            });
    int[] data = ints(6, i -> 10 * comm.rank() + i);
    comm.allreduce(Buf.IN_PLACE, Buf.of(data).as(ends), firstAndLast);
    int own = 10 * comm.rank();
    int last = 10 * (comm.size() - 1);
    assertThat(data).containsExactly(0, own + 1, last + 2, 3, own + 4, last + 5);
  }
}
