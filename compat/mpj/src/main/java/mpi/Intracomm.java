package mpi;

import static mpi.ArrayItems.views;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.Extensions;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A communicator within one group. In a collective, the send and receive buffers may overlap, and
 * an argument that only the root uses may be null at the other ranks.
 */
public class Intracomm extends Comm {
  Intracomm(dev.huddlempi.Comm comm) {
    super(comm);
  }

  /** Makes the handle that {@link #Create} returns to a rank outside the group. */
  private Intracomm(Group group) {
    super(null, group);
  }

  private dev.huddlempi.Comm intra() {
    return (dev.huddlempi.Comm) api();
  }

  /**
   * Whether this rank is outside the group. MPJ Express lets such a rank call Bcast, Reduce and
   * Allreduce, in which it then takes no part.
   */
  private boolean staysOut() {
    if (isMember()) {
      return false;
    }
    Extensions.tolerate(
        "was called by a rank that is not in the communicator's group. Call it only where Rank() is 0 or more.");
    return true;
  }

  private ObjectCollectives objects() {
    return new ObjectCollectives(intra());
  }

  /** Null for a rank whose colour is {@link MPI#UNDEFINED}. */
  public @Nullable Intracomm Split(int color, int key) throws MPIException {
    OptionalInt chosen =
        color == MpjConstants.UNDEFINED ? OptionalInt.empty() : OptionalInt.of(color);
    return MpjErrors.get(() -> intra().split(chosen, key)).map(Intracomm::new).orElse(null);
  }

  /** A rank outside the group gets a communicator that it cannot send on, with rank -1. */
  public Intracomm Create(Group group) throws MPIException {
    return MpjErrors.get(() -> intra().create(Group.api(group)))
        .map(Intracomm::new)
        .orElse(new Intracomm(group));
  }

  /** Null for a rank beyond the grid. */
  public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    boolean[] periodic = Cartcomm.flags(MpjErrors.nonNull(dims, "the dimensions").length, periods);
    return MpjErrors.get(() -> intra().createCart(dims, periodic)).map(Cartcomm::new).orElse(null);
  }

  /** Null for a rank beyond the graph. */
  public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
    return MpjErrors.get(() -> intra().createGraph(Graphcomm.neighbours(index, edges)))
        .map(Graphcomm::new)
        .orElse(null);
  }

  /** This rank's number in a topology of the first {@code nodes} ranks, or UNDEFINED. */
  final int rankAmongFirst(int nodes) {
    if (nodes > Size()) {
      throw MpjErrors.of(
          ErrorClass.TOPOLOGY,
          "describes " + nodes + " ranks, but the communicator has " + Size() + ".");
    }
    return Rank() < nodes ? Rank() : MpjConstants.UNDEFINED;
  }

  @Override
  public Object clone() throws MPIException {
    return isMember() ? MpjErrors.get(() -> new Intracomm(intra().dup())) : new Intracomm(Group());
  }

  public void Barrier() throws MPIException {
    try {
      api().barrier();
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Bcast(Object buf, int offset, int count, Datatype type, int root)
      throws MPIException {
    if (staysOut()) {
      return;
    }
    ArrayItems items = new ArrayItems(buf, offset, count, type);
    try {
      if (items.isSerialized()) {
        objects().bcast(items, root);
      } else {
        Extensions.bcastAtMost(intra(), items.view(), root);
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Gather(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    ArrayItems mine = new ArrayItems(sendbuf, sendoffset, sendcount, sendtype);
    ArrayItems each =
        Rank() == root ? new ArrayItems(recvbuf, recvoffset, recvcount, recvtype) : null;
    try {
      if (mine.isSerialized()) {
        objects().gather(mine, each == null ? null : each.blocks(api().size()), root);
      } else {
        Buf sent = mine.unaliased(mine.view(), each);
        api().gather(sent, each == null ? null : each.viewOf(api().size()), root);
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Gatherv(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int[] recvcount,
      int[] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    ArrayItems mine = new ArrayItems(sendbuf, sendoffset, sendcount, sendtype);
    List<ArrayItems> blocks =
        Rank() == root ? blocks(recvbuf, recvoffset, recvcount, displs, recvtype) : null;
    try {
      if (mine.isSerialized()) {
        objects().gather(mine, blocks, root);
      } else if (blocks == null) {
        api().gatherv(mine.view(), (Blocks) null, root);
      } else {
        api().gatherv(mine.unaliased(mine.view(), blocks.get(0)), views(blocks, null), root);
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Scatter(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    ArrayItems each =
        Rank() == root ? new ArrayItems(sendbuf, sendoffset, sendcount, sendtype) : null;
    ArrayItems mine = new ArrayItems(recvbuf, recvoffset, recvcount, recvtype);
    try {
      if (mine.isSerialized()) {
        objects().scatter(each == null ? null : each.blocks(api().size()), mine, root);
      } else {
        Buf sent = each == null ? null : each.unaliased(each.viewOf(api().size()), mine);
        api().scatter(sent, mine.view(), root);
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Scatterv(
      Object sendbuf,
      int sendoffset,
      int[] sendcount,
      int[] displs,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    List<ArrayItems> blocks =
        Rank() == root ? blocks(sendbuf, sendoffset, sendcount, displs, sendtype) : null;
    ArrayItems mine = new ArrayItems(recvbuf, recvoffset, recvcount, recvtype);
    try {
      if (mine.isSerialized()) {
        objects().scatter(blocks, mine, root);
      } else {
        api().scatterv(blocks == null ? null : views(blocks, mine), mine.receiveView(), root);
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Allgather(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    ArrayItems mine = new ArrayItems(sendbuf, sendoffset, sendcount, sendtype);
    ArrayItems each = new ArrayItems(recvbuf, recvoffset, recvcount, recvtype);
    try {
      if (mine.isSerialized()) {
        objects().allgather(mine, each.blocks(api().size()));
      } else {
        api().allgather(mine.unaliased(mine.view(), each), each.viewOf(api().size()));
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Allgatherv(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int[] recvcount,
      int[] displs,
      Datatype recvtype)
      throws MPIException {
    ArrayItems mine = new ArrayItems(sendbuf, sendoffset, sendcount, sendtype);
    List<ArrayItems> blocks = blocks(recvbuf, recvoffset, recvcount, displs, recvtype);
    try {
      if (mine.isSerialized()) {
        objects().allgather(mine, blocks);
      } else {
        api().allgatherv(mine.unaliased(mine.view(), blocks.get(0)), views(blocks, null));
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Alltoall(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    ArrayItems out = new ArrayItems(sendbuf, sendoffset, sendcount, sendtype);
    ArrayItems in = new ArrayItems(recvbuf, recvoffset, recvcount, recvtype);
    try {
      if (out.isSerialized()) {
        objects().alltoall(out.blocks(api().size()), in.blocks(api().size()));
      } else {
        api().alltoall(out.unaliased(out.viewOf(api().size()), in), in.viewOf(api().size()));
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Alltoallv(
      Object sendbuf,
      int sendoffset,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    List<ArrayItems> out = blocks(sendbuf, sendoffset, sendcount, sdispls, sendtype);
    List<ArrayItems> in = blocks(recvbuf, recvoffset, recvcount, rdispls, recvtype);
    try {
      if (out.get(0).isSerialized()) {
        objects().alltoall(out, in);
      } else {
        api().alltoallv(views(out, in.get(0)), views(in, null));
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  private List<ArrayItems> blocks(
      Object array, int offset, int[] counts, int[] displacements, Datatype type) {
    return new ArrayItems(array, offset, 0, type).blocks(api().size(), counts, displacements);
  }

  public void Reduce(
      Object sendbuf,
      int sendoffset,
      Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op,
      int root)
      throws MPIException {
    if (staysOut()) {
      return;
    }
    ArrayItems operand = new ArrayItems(sendbuf, sendoffset, count, datatype);
    ArrayItems result =
        Rank() == root ? new ArrayItems(recvbuf, recvoffset, count, datatype) : null;
    try {
      if (operand.isSerialized()) {
        objects().reduce(operand, result, Op.nonNull(op), root);
      } else {
        Buf in = Op.nonNull(op).input(operand, result);
        api()
            .reduce(
                in, result == null ? null : op.operand(result), op.onPrimitives(datatype), root);
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Allreduce(
      Object sendbuf,
      int sendoffset,
      Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    if (staysOut()) {
      ((Intracomm) MPI.COMM_SELF)
          .Allreduce(sendbuf, sendoffset, recvbuf, recvoffset, count, datatype, op);
      return;
    }
    try {
      if (sendbuf != recvbuf && Datatype.nonNull(datatype).isArrayOfBase(sendbuf)) {
        api()
            .allreduce(
                Op.nonNull(op).operand(sendbuf, sendoffset, count, datatype),
                op.operand(recvbuf, recvoffset, count, datatype),
                op.onPrimitives(datatype));
        return;
      }
      ArrayItems operand = new ArrayItems(sendbuf, sendoffset, count, datatype);
      ArrayItems result = new ArrayItems(recvbuf, recvoffset, count, datatype);
      if (operand.isSerialized()) {
        objects().allreduce(operand, result, Op.nonNull(op));
      } else {
        Buf out = Op.nonNull(op).operand(result);
        boolean inPlace = sendbuf == recvbuf && sendoffset == recvoffset;
        api()
            .allreduce(
                inPlace ? Buf.IN_PLACE : op.input(operand, result), out, op.onPrimitives(datatype));
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Reduce_scatter(
      Object sendbuf,
      int sendoffset,
      Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      Datatype datatype,
      Op op)
      throws MPIException {
    int[] counts = MpjErrors.first(api().size(), recvcounts, "counts");
    int total = TypeBounds.toInt(Arrays.stream(counts).asLongStream().sum());
    ArrayItems operand = new ArrayItems(sendbuf, sendoffset, total, datatype);
    ArrayItems result = new ArrayItems(recvbuf, recvoffset, counts[Rank()], datatype);
    try {
      if (operand.isSerialized()) {
        objects().reduceScatter(operand, result, counts, Op.nonNull(op));
      } else {
        Buf in = Op.nonNull(op).input(operand, result);
        api().reduceScatter(in, op.operand(result), counts, op.onPrimitives(datatype));
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Scan(
      Object sendbuf,
      int sendoffset,
      Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    ArrayItems operand = new ArrayItems(sendbuf, sendoffset, count, datatype);
    ArrayItems result = new ArrayItems(recvbuf, recvoffset, count, datatype);
    try {
      if (operand.isSerialized()) {
        objects().scan(operand, result, Op.nonNull(op));
      } else {
        Buf in = Op.nonNull(op).input(operand, result);
        api().scan(in, op.operand(result), op.onPrimitives(datatype));
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }
}
