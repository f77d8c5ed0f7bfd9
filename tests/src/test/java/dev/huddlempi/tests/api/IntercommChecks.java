package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.receiveInt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Collectives;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Group;
import dev.huddlempi.Intercomm;
import dev.huddlempi.Mpi;
import dev.huddlempi.ObjectComm;
import dev.huddlempi.Op;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.Similarity;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Between the ranks that are multiples of 3 and the rest, so that the groups differ in size. */
final class IntercommChecks {
  private IntercommChecks() {}

  private static boolean isFew(int rank) {
    return rank % 3 == 0;
  }

  private static Intercomm connect(Comm comm) {
    boolean few = isFew(comm.rank());
    try (Comm local = comm.split(few ? 0 : 1, 0)) {
      return local.createIntercomm(0, local.rank() == 0 ? comm : null, few ? 1 : 0, 4);
    }
  }

  private static int[] side(Comm comm, boolean few) {
    return IntStream.range(0, comm.size()).filter(rank -> isFew(rank) == few).toArray();
  }

  private static int[] remote(Comm comm) {
    return side(comm, !isFew(comm.rank()));
  }

  private static void inEachForm(
      Intercomm inter, Function<Collectives<?>, ?> call, Runnable verify) {
    call.apply(inter);
    verify.run();
    ((Request) call.apply(inter.nonblocking())).await();
    verify.run();
    try (Plan plan = (Plan) call.apply(inter.persistent())) {
      for (int start = 0; start < 2; start++) {
        plan.start().await();
        verify.run();
      }
    }
  }

  private static Runnable expect(int[] room, int... wanted) {
    return () -> {
      assertThat(room).isEqualTo(wanted);
      Arrays.fill(room, 0);
    };
  }

  @Check(minRanks = 2)
  static void messagesNameRanksOfTheRemoteGroup(Comm comm) {
    int[] remote = remote(comm);
    try (Intercomm first = connect(comm);
        Intercomm copy = first.dup();
        Intercomm inter = copy.idup().get()) {
      assertThat(inter.remoteGroup()).isEqualTo(comm.group().include(remote));
      assertThat(inter.size() + inter.remoteSize()).isEqualTo(comm.size());
      assertThat(inter.compare(first)).isEqualTo(Similarity.CONGRUENT);
      for (int peer = 0; peer < remote.length; peer++) {
        inter.send(one(comm.rank()), peer, 0);
      }
      for (int message = 0; message < remote.length; message++) {
        int source = inter.probe(Mpi.ANY_SOURCE, 0).source();
        assertThat(receiveInt(inter, source, 0)).isEqualTo(remote[source]);
      }
      assertFails(
          ErrorClass.RANK,
          () -> inter.send(one(1), remote.length, 0),
          "0 to " + (remote.length - 1));
      assertFails(ErrorClass.COMM, () -> inter.scan(one(1), one(1), Op.SUM), "intercommunicator");
      assertFails(
          ErrorClass.BUFFER, () -> inter.allreduce(Buf.IN_PLACE, one(1), Op.SUM), "IN_PLACE");
    }
  }

  @Check(minRanks = 2)
  static void mergeAndSplitKeepEachGroupsOrder(Comm comm) {
    Intercomm inter = connect(comm);
    for (boolean fewLast : new boolean[] {false, true}) {
      try (Comm merged = inter.merge(isFew(comm.rank()) == fewLast)) {
        assertThat(merged.allgather(comm.rank()))
            .startsWith(side(comm, !fewLast))
            .endsWith(side(comm, fewLast));
      }
    }
    Optional<Intercomm> pair = inter.split(OptionalInt.of(inter.rank()), 0);
    assertThat(pair.isPresent()).isEqualTo(inter.rank() < inter.remoteSize());
    pair.ifPresent(
        two ->
            assertThat(two.objects().allgather(comm.rank()))
                .containsExactly(remote(comm)[inter.rank()]));
  }

  @Check(minRanks = 2)
  static void createJoinsASubgroupOfEachSide(Comm comm) {
    Intercomm inter = connect(comm);
    boolean few = isFew(comm.rank());
    int last = inter.size() - 1;
    Group chosen =
        few
            ? inter.group().include(last)
            : inter.group().includeRanges(new Group.Range(last, 0, -1));
    Optional<Intercomm> made = inter.create(chosen);
    assertThat(made.isPresent()).isEqualTo(!few || inter.rank() == last);
    int[] remote = remote(comm);
    made.ifPresent(
        part ->
            assertThat(part.objects().allgather(comm.rank()))
                .isEqualTo(
                    IntStream.range(0, few ? remote.length : 1)
                        .mapToObj(i -> remote[remote.length - 1 - i])
                        .toList()));
    assertThat(inter.create(few ? Group.EMPTY : inter.group())).isEmpty();
  }

  @Check(minRanks = 2)
  static void rootedCollectivesServeTheOtherGroup(Comm comm) {
    Intercomm inter = connect(comm);
    int[] remote = remote(comm);
    for (int rootInComm = 0; rootInComm < comm.size(); rootInComm++) {
      int place = Arrays.binarySearch(remote, rootInComm);
      boolean served = place >= 0;
      int root = served ? place : rootInComm == comm.rank() ? Mpi.ROOT : Mpi.PROC_NULL;
      int[] value = new int[served || root == Mpi.ROOT ? 1 : 0];
      int[] all = new int[remote.length];
      int[] wantedAll = root == Mpi.ROOT ? remote : new int[remote.length];
      Buf mine = served ? one(comm.rank()) : null;
      Buf room = served ? Buf.of(value) : null;
      Buf atRoot = root == Mpi.ROOT ? Buf.of(all) : null;
      Buf blocks = root == Mpi.ROOT ? Buf.of(remote) : null;
      Runnable gotOwnRank = served ? expect(value, comm.rank()) : () -> {};

      inEachForm(
          inter,
          on -> on.bcast(root == Mpi.ROOT ? one(comm.rank() + 50) : room, root),
          served ? expect(value, rootInComm + 50) : () -> {});
      inEachForm(inter, on -> on.gather(mine, atRoot, root), expect(all, wantedAll));
      inEachForm(inter, on -> on.gatherv(mine, atRoot, root), expect(all, wantedAll));
      inEachForm(inter, on -> on.scatter(blocks, room, root), gotOwnRank);
      inEachForm(inter, on -> on.scatterv(blocks, room, root), gotOwnRank);
      inEachForm(
          inter,
          on -> on.reduce(mine, root == Mpi.ROOT ? Buf.of(value) : null, Op.SUM, root),
          root == Mpi.ROOT ? expect(value, IntStream.of(remote).sum()) : () -> {});
    }
  }

  @Check(minRanks = 2)
  static void rootlessCollectivesGiveEachGroupTheOthersData(Comm comm) {
    Intercomm inter = connect(comm);
    int[] remote = remote(comm);
    int rank = comm.rank();
    int[] all = new int[remote.length];
    Buf out = Buf.of(ints(remote.length, peer -> 10 * rank + remote[peer]));
    Runnable transposed = expect(all, ints(remote.length, peer -> 10 * remote[peer] + rank));
    inEachForm(inter, Collectives::barrier, () -> {});
    inEachForm(inter, on -> on.allgather(one(rank), Buf.of(all)), expect(all, remote));
    inEachForm(inter, on -> on.allgatherv(one(rank), Buf.of(all)), expect(all, remote));
    inEachForm(inter, on -> on.alltoall(out, Buf.of(all)), transposed);
    inEachForm(inter, on -> on.alltoallv(Blocks.of(out, 1), Blocks.of(Buf.of(all), 1)), transposed);

    Op digits = Op.ofInts((left, right) -> 10 * left + right);
    for (int perPair : new int[] {1, 5000}) {
      int length = perPair * inter.size() * inter.remoteSize();
      Buf in = Buf.of(ints(length, i -> rank + i));
      int[] folded =
          ints(
              length,
              i -> IntStream.of(remote).map(peer -> peer + i).reduce(0, (a, b) -> 10 * a + b));
      int[] whole = new int[length];
      int[] part = new int[length / inter.size()];
      int start = inter.rank() * part.length;
      inEachForm(inter, on -> on.allreduce(in, Buf.of(whole), digits), expect(whole, folded));
      inEachForm(
          inter,
          on -> on.reduceScatterBlock(in, Buf.of(part), digits),
          expect(part, Arrays.copyOfRange(folded, start, start + part.length)));
    }
  }

  @Check(minRanks = 2)
  static void objectsCrossBetweenTheGroups(Comm comm) {
    Intercomm inter = connect(comm);
    ObjectComm objects = inter.objects();
    String mine = String.valueOf(comm.rank());
    List<String> theirs = IntStream.of(remote(comm)).mapToObj(String::valueOf).toList();
    boolean served = !isFew(comm.rank());
    int root = served ? 0 : inter.rank() == 0 ? Mpi.ROOT : Mpi.PROC_NULL;

    assertThat(objects.bcast(mine, root)).isEqualTo(served ? "0" : null);
    assertThat(objects.<String>scatter(theirs, root)).isEqualTo(served ? mine : null);
    assertThat(objects.gather(mine, root)).isEqualTo(root == Mpi.ROOT ? theirs : List.of());
    assertThat(objects.reduce(mine, String::concat, root).orElse("none"))
        .isEqualTo(root == Mpi.ROOT ? String.join("", theirs) : "none");
    assertThat(objects.allgather(mine)).isEqualTo(theirs);
    assertThat(objects.alltoall(theirs)).isEqualTo(Collections.nCopies(theirs.size(), mine));
    assertThat(objects.allreduce(mine, String::concat)).isEqualTo(String.join("", theirs));
  }
}
