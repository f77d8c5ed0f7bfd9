package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.RANK;
import static programs.Ring.SIZE;
import static programs.Ring.WORLD;
import static programs.Ring.array;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;

final class CommunicatorChecks {
  private CommunicatorChecks() {}

  static void run() {
    groups();
    duplicates();
    splits();
    creates();
    if (SIZE > 1) {
      intercommunicators();
    }
  }

  private static int[] members(Group group) {
    return Group.Translate_ranks(group, ints(group.Size(), i -> i), WORLD.Group());
  }

  /** Who answers on a communicator, as ranks of the world. */
  private static int[] members(Intracomm comm) {
    int[] all = new int[comm.Size()];
    comm.Allgather(ints(RANK), 0, 1, MPI.INT, all, 0, 1, MPI.INT);
    return all;
  }

  private static int[] ofParity(int parity) {
    return IntStream.range(0, SIZE).filter(rank -> rank % 2 == parity).toArray();
  }

  private static void groups() {
    Group all = WORLD.Group();
    int[][] everyOther = {{0, SIZE - 1, 2}};
    Group even = all.Range_incl(everyOther);
    Group odd = all.Range_excl(everyOther);
    Group backwards = all.Range_incl(new int[][] {{SIZE - 1, 0, -1}});
    even.free();
    assertThat(members(even)).isEqualTo(ofParity(0));
    assertThat(members(odd)).isEqualTo(ofParity(1));
    assertThat(members(all.Excl(ofParity(0)))).isEqualTo(ofParity(1));
    assertThat(members(Group.Difference(all, odd))).isEqualTo(ofParity(0));
    assertThat(members(Group.Intersection(all, odd))).isEqualTo(ofParity(1));
    assertThat(members(Group.Union(odd, all)))
        .isEqualTo(
            IntStream.concat(Arrays.stream(ofParity(1)), Arrays.stream(ofParity(0))).toArray());
    assertThat(odd.Rank()).isEqualTo(RANK % 2 == 1 ? RANK / 2 : MPI.UNDEFINED);
    assertThat(Group.Translate_ranks(all, ints(0, MPI.PROC_NULL), odd))
        .containsExactly(MPI.UNDEFINED, MPI.PROC_NULL);
    assertThat(Group.Compare(all.Incl(ints()), MPI.GROUP_EMPTY)).isEqualTo(MPI.IDENT);
    assertThat(Group.Compare(all, backwards)).isEqualTo(SIZE > 1 ? MPI.SIMILAR : MPI.IDENT);
    assertThat(Group.Compare(all, odd)).isEqualTo(MPI.UNEQUAL);
    refuses(() -> all.Incl(ints(SIZE)), "Incl", "rank " + SIZE);
    refuses(() -> MPI.GROUP_NULL.Size(), "MPI.GROUP_NULL");
  }

  private static void duplicates() {
    Intracomm copy = (Intracomm) WORLD.clone();
    copy.Free();
    assertThat(ints(Comm.Compare(WORLD, MPI.COMM_WORLD), Intracomm.Compare(WORLD, copy)))
        .containsExactly(MPI.IDENT, MPI.CONGRUENT);
    copy.Send(ints(1), 0, 1, MPI.INT, RANK, 0);
    assertThat(copy.Probe(RANK, 0).count).isEqualTo(1);
    assertThat(WORLD.Iprobe(RANK, 0)).isNull();
    assertThat(members((Intracomm) MPI.COMM_SELF)).containsExactly(RANK);
    assertThat(copy.Test_inter()).isFalse();
    assertThat(copy.Topo_test()).isEqualTo(MPI.UNDEFINED);
    refuses(() -> MPI.COMM_NULL.Rank(), "MPI.COMM_NULL");
  }

  private static void splits() {
    assertThat(members(WORLD.Split(RANK % 2 - 7, 0))).isEqualTo(ofParity(RANK % 2));
    Intracomm reversed = WORLD.Split(RANK == 0 ? MPI.UNDEFINED : 0, -RANK);
    if (RANK == 0) {
      assertThat(reversed).isNull();
    } else {
      assertThat(members(reversed)).isEqualTo(ints(SIZE - 1, i -> SIZE - 1 - i));
      assertThat(Comm.Compare(WORLD, reversed)).isEqualTo(MPI.UNEQUAL);
    }
  }

  private static void creates() {
    assertThat(members(WORLD.Create(WORLD.Group().Incl(ofParity(RANK % 2)))))
        .isEqualTo(ofParity(RANK % 2));
    Intracomm odd = WORLD.Create(WORLD.Group().Incl(ofParity(1)));
    assertThat(odd.Size()).isEqualTo(SIZE / 2);
    assertThat(members(odd.Group())).isEqualTo(ofParity(1));
    assertThat(odd.Rank()).isEqualTo(RANK % 2 == 1 ? RANK / 2 : -1);
    assertThat(Comm.Compare(odd, (Comm) odd.clone())).isEqualTo(MPI.CONGRUENT);
    if (RANK % 2 == 0) {
      refuses(() -> odd.Barrier(), "not in the communicator's group");
    }
  }

  private static void intercommunicators() {
    int side = RANK % 2;
    Intracomm local = WORLD.Split(side, 0);
    Intercomm inter = (Intercomm) WORLD.Create_intercomm(local, 0, 1 - side, 5).clone();
    assertThat(inter.Test_inter()).isTrue();
    assertThat(ints(inter.Rank(), inter.Size(), inter.Remote_size()))
        .containsExactly(RANK / 2, ofParity(side).length, ofParity(1 - side).length);
    assertThat(members(inter.Remote_group())).isEqualTo(ofParity(1 - side));
    if (inter.Rank() < inter.Remote_size()) {
      for (Datatype type : List.of(MPI.INT, MPI.OBJECT)) {
        Object data = array(type, RANK);
        inter.Sendrecv_replace(data, 0, 1, type, inter.Rank(), 0, MPI.ANY_SOURCE, 0);
        assertThat(data).isEqualTo(array(type, RANK ^ 1));
      }
    }
    assertThat(members(inter.Merge(side == 0))).startsWith(ofParity(1)).endsWith(ofParity(0));
  }
}
