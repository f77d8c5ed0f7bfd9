package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Group;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Groups, and the ways to make and free a communicator. */
final class Communicators extends Chapter {
  Communicators() throws MPIException {}

  @Override
  void check() throws MPIException {
    groupsAreSets();
    duplicatesAreCongruent();
    ranksLeftOutGetNullHandles();
  }

  private void groupsAreSets() throws MPIException {
    Group all = world.getGroup();
    int[] evens = table((size + 1) / 2, i -> 2 * i);
    int[] odds = table(size / 2, i -> 2 * i + 1);
    int[][] evenRange = {{0, size - 1, 2}};
    Group even = all.incl(evens);
    Group odd = all.excl(evens);
    assertThat(members(all.rangeIncl(evenRange))).isEqualTo(evens);
    assertThat(members(all.rangeExcl(evenRange))).isEqualTo(odds);
    assertThat(members(Group.difference(all, even))).isEqualTo(odds);
    assertThat(members(Group.intersection(all, even))).isEqualTo(evens);
    assertThat(even.getRank()).isEqualTo(rank % 2 == 0 ? rank / 2 : MPI.UNDEFINED);
    assertThat(Group.compare(Group.union(odd, even), all))
        .isEqualTo(size == 1 ? MPI.IDENT : MPI.SIMILAR);
    assertThat(Group.compare(Group.intersection(odd, even), MPI.GROUP_EMPTY)).isEqualTo(MPI.IDENT);
    assertThat(Group.compare(odd, even)).isEqualTo(MPI.UNEQUAL);
    assertThat(Group.translateRanks(all, new int[] {0, MPI.PROC_NULL}, odd))
        .containsExactly(MPI.UNDEFINED, MPI.PROC_NULL);
    assertError(MPI.ERR_RANK, () -> all.incl(new int[] {size}));
    even.free();
    assertThat(even.isNull()).isTrue();
    assertError(MPI.ERR_GROUP, even::getSize);
  }

  private int[] members(Group group) throws MPIException {
    return Group.translateRanks(group, table(group.getSize(), i -> i), world.getGroup());
  }

  private void duplicatesAreCongruent() throws MPIException {
    Intracomm late = world.iDup();
    late.getRequest().waitFor();
    for (Intracomm copy :
        List.of(world.dup(), world.clone(), world.dupWithInfo(MPI.INFO_NULL), late)) {
      assertThat(Comm.compare(world, copy)).isEqualTo(MPI.CONGRUENT);
      assertThat(copy.getName()).isEmpty();
      assertThat(copy.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
      assertThat(copy.isInter() || copy.isNull()).isFalse();
      assertThat(ranksIn(copy)).isEqualTo(table(size, i -> i));
      copy.setName("copy");
      assertThat(copy.getName()).isEqualTo("copy");
      copy.free();
      assertThat(copy.isNull()).isTrue();
      assertError(MPI.ERR_COMM, copy::barrier);
      assertError(MPI.ERR_COMM, () -> copy.bcast(null, 0, INT, 0));
    }
    assertThat(Comm.compare(world, world)).isEqualTo(MPI.IDENT);
    assertThat(List.of(world.getName(), MPI.COMM_SELF.getName()))
        .containsExactly("MPI_COMM_WORLD", "MPI_COMM_SELF");
    assertError(MPI.ERR_COMM, world::free);
  }

  private void ranksLeftOutGetNullHandles() throws MPIException {
    int colour = rank == 1 ? MPI.UNDEFINED : 0;
    int[] rest = IntStream.range(0, size).map(i -> size - 1 - i).filter(i -> i != 1).toArray();
    Group group = world.getGroup().incl(rest);
    for (Intracomm part :
        List.of(
            world.split(colour, -rank),
            world.splitType(rank == 1 ? MPI.UNDEFINED : Comm.TYPE_SHARED, -rank, MPI.INFO_NULL),
            world.create(group),
            world.createGroup(group, 3))) {
      assertThat(part.isNull()).isEqualTo(rank == 1);
      if (rank == 1) {
        assertError(MPI.ERR_COMM, part::getRank);
      } else {
        assertThat(ranksIn(part)).isEqualTo(rest);
      }
    }
    assertError(MPI.ERR_ARG, () -> world.split(-5, 0), "-5");
    assertError(MPI.ERR_ARG, () -> world.splitType(9, 0, MPI.INFO_NULL), "9");
  }

  private int[] ranksIn(Comm comm) throws MPIException {
    int[] ranks = new int[comm.getSize()];
    comm.allGather(new int[] {rank}, 1, INT, ranks, 1, INT);
    return ranks;
  }
}
