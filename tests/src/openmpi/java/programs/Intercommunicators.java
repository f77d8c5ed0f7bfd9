package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;

/** The even ranks face the odd ones. */
final class Intercommunicators extends TwoForms {
  private final boolean even = rank % 2 == 0;
  private final int[] remote = table((size + rank % 2) / 2, i -> 2 * i + 1 - rank % 2);

  Intercommunicators(boolean nonblocking) throws MPIException {
    super(nonblocking);
  }

  @Override
  void check() throws MPIException {
    bothGroupsTakePart();
  }

  private void bothGroupsTakePart() throws MPIException {
    if (size > 1) {
      Intercomm inter = world.createIntercomm(world.split(rank % 2, 0), 0, even ? 1 : 0, 9);
      describeBothGroups(inter);
      rooted(inter.dup());
      rootless(inter.clone());
    }
  }

  private void describeBothGroups(Intercomm inter) throws MPIException {
    assertThat(inter.isInter()).isTrue();
    assertThat(List.of(inter.getRank(), inter.getSize(), inter.getRemoteSize()))
        .containsExactly(rank / 2, size - remote.length, remote.length);
    assertThat(Group.compare(inter.getRemoteGroup(), world.getGroup().incl(remote)))
        .isEqualTo(MPI.IDENT);
    assertThat(inter.merge(even).getRank()).isEqualTo(rank / 2 + (even ? remote.length : 0));
    Intercomm late = inter.iDup();
    late.getRequest().waitFor();
    assertThat(Comm.compare(late, inter.dupWithInfo(new Info()))).isEqualTo(MPI.CONGRUENT);
    if (rank < 2) {
      int[] word = {rank};
      late.sendRecvReplace(word, 1, INT, 0, 0, 0, 0);
      assertThat(word).containsExactly(1 - rank);
    }
  }

  /** Rank 0 is the root. The other even ranks pass nothing of use. */
  private void rooted(Intercomm inter) throws MPIException {
    int root = !even ? 0 : rank == 0 ? MPI.ROOT : MPI.PROC_NULL;
    Datatype type = root == MPI.PROC_NULL ? null : INT;
    IntBuffer own = even ? null : ints(rank);
    IntBuffer all = rank == 0 ? ints(blank(remote.length)) : null;
    IntBuffer sum = rank == 0 ? ints(0) : null;
    IntBuffer back = even ? null : ints(0);
    either(
        () -> inter.gather(own, 1, type, all, 1, type, root),
        () -> inter.iGather(own, 1, type, all, 1, type, root));
    either(
        () -> inter.scatter(all, 1, type, back, 1, type, root),
        () -> inter.iScatter(all, 1, type, back, 1, type, root));
    either(
        () -> inter.reduce(own, sum, 1, type, MPI.SUM, root),
        () -> inter.iReduce(own, sum, 1, type, MPI.SUM, root));
    either(
        () -> inter.bcast(even ? sum : own, 1, type, root),
        () -> inter.iBcast(even ? sum : own, 1, type, root));
    if (rank == 0) {
      assertHolds(all, remote);
    } else if (!even) {
      assertHolds(back, rank);
      assertHolds(own, size / 2 * (size / 2));
    }
  }

  private void rootless(Intercomm inter) throws MPIException {
    IntBuffer all = ints(blank(remote.length));
    either(
        () -> inter.allGather(ints(rank), 1, INT, all, 1, INT),
        () -> inter.iAllGather(ints(rank), 1, INT, all, 1, INT));
    assertHolds(all, remote);
    IntBuffer in = ints(blank(remote.length));
    either(
        () -> inter.allToAll(all, 1, INT, in, 1, INT),
        () -> inter.iAllToAll(all, 1, INT, in, 1, INT));
    assertHolds(in, table(remote.length, i -> rank));
    IntBuffer sum = ints(rank);
    either(
        () -> inter.allReduce(sum, sum, 1, INT, MPI.SUM),
        () -> inter.iAllReduce(sum, sum, 1, INT, MPI.SUM));
    assertHolds(sum, Arrays.stream(remote).sum());
    either(() -> inter.barrier(), () -> inter.iBarrier());
  }
}
