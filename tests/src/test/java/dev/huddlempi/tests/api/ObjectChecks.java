package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.LARGE_INTS;
import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.Codec;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Located;
import dev.huddlempi.Mpi;
import dev.huddlempi.ObjectComm;
import dev.huddlempi.Pending;
import dev.huddlempi.Received;
import dev.huddlempi.Request;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** Messages and collectives of objects. */
final class ObjectChecks {
  private record Particle(int id, List<String> tags) implements Serializable {}

  private record Unencodable(String notAPrimitive) {}

  private ObjectChecks() {}

  @Check
  static void aReceiveNeedsNoSize(Comm comm) {
    ObjectComm objects = comm.objects();
    int[] large = ints(LARGE_INTS, i -> i);
    Pending<Received<int[]>> early = objects.irecv(Mpi.ANY_SOURCE, 1);
    Request send = objects.issend(large, next(comm), 1);
    large[0] = -1;
    objects.send(new Particle(comm.rank(), List.of("a")), next(comm), 2);
    Received<Particle> particle = objects.recv(Mpi.ANY_SOURCE, 2);
    assertThat(particle.get()).isEqualTo(new Particle(previous(comm), List.of("a")));
    assertThat(particle.status().source()).isEqualTo(previous(comm));
    Request.awaitAll(send, early);
    assertThat(early.get().get()).isEqualTo(ints(LARGE_INTS, i -> i));
    assertThat(objects.<int[]>sendrecv(large, next(comm), 3, previous(comm), 3).get())
        .isEqualTo(large);
  }

  @Check
  static void nullIsAValueAndProcNullGivesNone(Comm comm) {
    ObjectComm objects = comm.objects();
    Received<String> nothing = objects.sendrecv(null, next(comm), 0, previous(comm), 0);
    assertThat(nothing.orElse("absent")).isNull();
    assertThat(objects.sendrecv(1, Mpi.PROC_NULL, 0, Mpi.PROC_NULL, 0).isPresent()).isFalse();
    assertThat(objects.allgather(null)).hasSize(comm.size()).containsOnlyNulls();
    assertThat(objects.<String>bcast(comm.rank() == 0 ? null : "mine", 0)).isNull();
    assertThat(objects.exscan(null, (left, right) -> null).isPresent()).isEqualTo(comm.rank() > 0);
    Pending<Received<String>> cancelled = objects.irecv(Mpi.ANY_SOURCE, 5);
    cancelled.cancel();
    assertFails(ErrorClass.ARG, cancelled.get()::get, "got none");
  }

  @Check
  static void collectivesMoveAndFoldInRankOrder(Comm comm) {
    ObjectComm objects = comm.objects();
    int rank = comm.rank();
    List<String> names = IntStream.range(0, comm.size()).mapToObj(i -> "r" + i).toList();
    String mine = names.get(rank);
    String joined = String.join("", names);
    for (int root = 0; root < comm.size(); root++) {
      assertThat(objects.bcast(mine, root)).isEqualTo(names.get(root));
      assertThat(objects.<String>scatter(rank == root ? names : null, root)).isEqualTo(mine);
      assertThat(objects.gather(mine, root)).isEqualTo(rank == root ? names : List.of());
      assertThat(objects.reduce(mine, String::concat, root).orElse(""))
          .isEqualTo(rank == root ? joined : "");
    }
    assertThat(objects.allgather(mine)).isEqualTo(names);
    assertThat(objects.alltoall(names.stream().map(mine::concat).toList()))
        .isEqualTo(names.stream().map(name -> name + mine).toList());
    assertThat(objects.allreduce(mine, String::concat)).isEqualTo(joined);
    assertThat(objects.scan(mine, String::concat)).isEqualTo(joined.substring(0, 2 * rank + 2));
    assertThat(objects.exscan(mine, String::concat).orElse(""))
        .isEqualTo(joined.substring(0, 2 * rank));
  }

  @Check(minRanks = 3)
  static void minlocAndMaxlocGiveTheLowestRankOfATie(Comm comm) {
    ObjectComm objects = comm.objects();
    String value = comm.rank() == 0 ? "a" : "b";
    assertThat(objects.minloc(value)).isEqualTo(new Located<>("a", 0));
    assertThat(objects.maxloc(value)).isEqualTo(new Located<>("b", 1));
    assertThat(objects.scan(new Located<>(value, comm.rank()), Located::max))
        .isEqualTo(new Located<>(value, Math.min(1, comm.rank())));
  }

  @Check
  static void aResultNeverAliasesItsInput(Comm comm) {
    ObjectComm objects = comm.objects();
    List<Integer> mine = new ArrayList<>(List.of(comm.rank()));
    List<List<Integer>> each = Collections.nCopies(comm.size(), mine);
    BinaryOperator<List<Integer>> appending =
        (left, right) -> {
          left.addAll(right);
          return left;
        };
    assertThat(
            List.of(
                objects.bcast(mine, 0),
                objects.<List<Integer>>scatter(each, 0),
                objects.allgather(mine).get(comm.rank()),
                objects.alltoall(each).get(comm.rank()),
                objects.reduce(mine, appending, 0).orElse(List.of()),
                objects.allreduce(mine, appending),
                objects.scan(mine, appending)))
        .noneMatch(result -> result == mine);
    assertThat(mine).containsExactly(comm.rank());
  }

  @Check
  static void aWrongNumberOfItemsIsAnErrorEverywhere(Comm comm) {
    ObjectComm objects = comm.objects();
    List<Integer> items = Collections.nCopies(comm.size() + (comm.rank() == 0 ? 1 : 0), 0);
    ErrorClass errorClass = comm.rank() == 0 ? ErrorClass.COUNT : ErrorClass.OTHER;
    String numbers =
        "needs " + comm.size() + " values, one for each rank, but was given " + (comm.size() + 1);
    assertFails(errorClass, () -> objects.scatter(items, 0), numbers);
    assertFails(errorClass, () -> objects.alltoall(items), numbers);
  }

  @Check
  static void anObjectThatCannotBeEncodedLeavesNobodyWaiting(Comm comm) {
    ObjectComm objects = comm.objects();
    int culprit = comm.size() - 1;
    Object value = comm.rank() == culprit ? new Unencodable("") : "fine";
    ErrorClass errorClass = comm.rank() == culprit ? ErrorClass.TYPE : ErrorClass.OTHER;
    String[] texts = {"rank " + culprit + ": ", "cannot encode", "Unencodable"};
    assertFails(errorClass, () -> objects.bcast(value, culprit), texts);
    assertFails(errorClass, () -> objects.allgather(value), texts);
    assertFails(errorClass, () -> objects.allreduce(value, (left, right) -> left), texts);
    assertFails(
        ErrorClass.TYPE, () -> objects.send(new Unencodable(""), 0, 0), "send at", "Unencodable");
    assertThat(objects.allreduce(1, Integer::sum)).isEqualTo(comm.size());
  }

  @Check(minRanks = 2)
  static void aLambdaThatThrowsLeavesNobodyWaiting(Comm comm) {
    assertThatThrownBy(() -> comm.objects().allreduce(0, (left, right) -> left / right))
        .hasStackTraceContaining("ArithmeticException");
  }

  @Check
  static void plainDataIsNotTakenForAnObject(Comm comm) {
    comm.send(one(1), next(comm), 3);
    assertFails(
        ErrorClass.TYPE, () -> comm.objects().recv(previous(comm), 3), "plain data (tag 3)");
  }

  @Check
  static void aCodecOfTheProgramsOwnIsUsed(Comm comm) {
    Codec oneByte =
        new Codec() {
          @Override
          public void encode(Object value, OutputStream out) throws IOException {
            out.write(value instanceof Unencodable ? 1 : 0);
          }

          @Override
          public Object decode(InputStream in) throws IOException {
            return in.read() == 1 ? new Unencodable("") : null;
          }
        };
    assertThat(comm.objects(oneByte).bcast(new Unencodable(""), 0)).isEqualTo(new Unencodable(""));
  }
}
