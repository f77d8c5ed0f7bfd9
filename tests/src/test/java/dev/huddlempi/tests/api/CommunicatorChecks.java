package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static dev.huddlempi.tests.api.Expect.receiveInt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Attributes;
import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Group;
import dev.huddlempi.Info;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Pending;
import dev.huddlempi.Request;
import dev.huddlempi.Similarity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;

/** Making, comparing and freeing communicators, and what they carry. */
final class CommunicatorChecks {
  private CommunicatorChecks() {}

  @Check
  static void aDuplicateHasItsOwnMessages(Comm comm) {
    try (Comm copy = comm.dup()) {
      copy.send(one(1), next(comm), 0);
      comm.send(one(2), next(comm), 0);
      Mpi.self().send(one(3), 0, 0);
      assertThat(receiveInt(comm, Mpi.ANY_SOURCE, Mpi.ANY_TAG)).isEqualTo(2);
      assertThat(receiveInt(Mpi.self(), Mpi.ANY_SOURCE, Mpi.ANY_TAG)).isEqualTo(3);
      assertThat(receiveInt(copy, Mpi.ANY_SOURCE, Mpi.ANY_TAG)).isEqualTo(1);
    }
  }

  @Check
  static void splitOrdersByKeyAndThenByRank(Comm comm) {
    int rank = comm.rank();
    try (Comm half = comm.split(rank % 2, -(rank / 4))) {
      assertThat(half.allgather(rank))
          .isEqualTo(
              IntStream.concat(
                      IntStream.range(4, comm.size()), IntStream.range(0, Math.min(4, comm.size())))
                  .filter(other -> other % 2 == rank % 2)
                  .toArray());
    }
    Optional<Comm> rest = comm.split(rank == 0 ? OptionalInt.empty() : OptionalInt.of(5), 0);
    assertThat(rest.map(Comm::rank))
        .isEqualTo(rank == 0 ? Optional.empty() : Optional.of(rank - 1));
  }

  @Check(minRanks = 2)
  static void compareTellsFourCasesApart(Comm comm) {
    assertThat(comm.compare(comm)).isEqualTo(Similarity.IDENTICAL);
    assertThat(comm.compare(Mpi.world())).isEqualTo(Similarity.CONGRUENT);
    assertThat(comm.compare(comm.splitShared(-comm.rank()))).isEqualTo(Similarity.SIMILAR);
    assertThat(comm.compare(Mpi.self())).isEqualTo(Similarity.UNEQUAL);
  }

  @Check(minRanks = 3)
  static void createTakesTheOrderOfItsGroup(Comm comm) {
    Group pair = comm.group().include(2, 0);
    boolean inPair = pair.rank().isPresent();
    assertThat(pair.translate(0, comm.group())).hasValue(2);
    assertThat(comm.group().translate(1, pair)).isEmpty();
    assertThat(comm.create(pair).isPresent()).isEqualTo(inPair);
    assertThat(comm.create(Group.EMPTY)).isEmpty();

    Group mine = inPair ? pair : comm.group().difference(pair);
    int[] expected =
        inPair ? new int[] {2, 0} : IntStream.range(1, comm.size()).filter(r -> r != 2).toArray();
    for (Optional<Comm> made : List.of(comm.create(mine), comm.createFromGroup(mine, 3))) {
      assertThat(made.orElseThrow().allgather(comm.rank())).isEqualTo(expected);
      assertThat(made.orElseThrow().group()).isEqualTo(mine);
    }
    assertFails(ErrorClass.GROUP, () -> Mpi.self().create(pair), "not in MPI_COMM_SELF");
  }

  @Check(minRanks = 2)
  static void idupDoesNotWaitForTheOthers(Comm comm) {
    if (comm.rank() == 0) {
      comm.recv(Buf.EMPTY, 1, 0);
    }
    Pending<? extends Comm> first = comm.idup();
    Pending<? extends Comm> second = comm.idup();
    if (comm.rank() == 1) {
      comm.ssend(Buf.EMPTY, 0, 0);
    }
    Request.awaitAll(second, first);
    second.get().send(one(2), next(comm), 0);
    first.get().send(one(1), next(comm), 0);
    assertThat(receiveInt(first.get(), previous(comm), 0)).isEqualTo(1);
    assertThat(receiveInt(second.get(), previous(comm), 0)).isEqualTo(2);
  }

  @Check
  static void attributesAreCopiedAndDeletedAsTheirKeysSay(Comm comm) {
    List<Integer> deleted = new ArrayList<>();
    Attributes.Key<Integer> local = Attributes.Key.create();
    Attributes.Key<Integer> inherited =
        Attributes.Key.<Integer>create().copiedBy(value -> value + 100).deletedBy(deleted::add);
    comm.attributes().set(local, 1);
    comm.attributes().set(inherited, 2);
    Pending<? extends Comm> early = comm.idup();
    comm.attributes().set(inherited, 3);
    try (Comm before = early.get();
        Comm after = comm.dup();
        Comm split = comm.split(0, 0)) {
      assertThat(before.attributes().get(inherited)).hasValue(102);
      assertThat(after.attributes().get(local)).isEmpty();
      assertThat(split.attributes().get(inherited)).isEmpty();
    }
    comm.attributes().remove(inherited);
    assertThat(deleted).containsExactly(2, 103, 102, 3);
    assertThat(comm.attributes().get(local)).hasValue(1);
  }

  @Check
  static void namesAndHintsStayWithTheirCommunicator(Comm comm) {
    Info hints =
        Info.EMPTY.with("b", "1").with("a", "2").with("c", "3").with("b", "4").without("c");
    comm.setName("mine");
    comm.setInfo(hints);
    assertThat(comm.name()).isEqualTo("mine");
    assertThat(comm.info().asMap()).containsExactly(Map.entry("b", "4"), Map.entry("a", "2"));
    assertThat(comm.dup().name()).isEmpty();
    assertThat(comm.dup().info()).isEqualTo(Info.EMPTY);
    assertFails(ErrorClass.COMM, Mpi.world()::close, "cannot free MPI_COMM_WORLD");
  }

  /** More are alive than there are boards, and each rank frees them at a time of its own. */
  @Check
  static void boardsRunOutAndAreReused(Comm comm) {
    List<Comm> alive = new ArrayList<>();
    Random shared = new Random(1);
    for (int round = 0; round < 150; round++) {
      Comm made =
          comm.split(comm.rank() % (1 + shared.nextInt(2)), shared.nextInt(2) * -comm.rank());
      alive.add(made);
      Comm used = alive.get(shared.nextInt(alive.size()));
      int[] data = new int[round % 10 == 0 ? 5000 : 3];
      Arrays.fill(data, round);
      used.allreduce(Buf.IN_PLACE, Buf.of(data), Op.SUM);
      assertThat(data[data.length - 1]).isEqualTo(round * used.size());
      assertThat(made.allgather(made.rank())).isEqualTo(ints(made.size(), i -> i));
      while (alive.size() > (round % 50 < 30 ? 14 : 2)) {
        alive.remove(shared.nextInt(alive.size())).close();
      }
    }
    alive.forEach(Comm::close);
  }
}
