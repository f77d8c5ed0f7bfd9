package mpi;

import dev.huddlempi.ErrorClass;
import java.nio.Buffer;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks talk to each other. Topologies never reorder its ranks. */
public class Intracomm extends Comm {
  Intracomm(Errhandler errhandler) {
    super(errhandler);
  }

  Intracomm(Errhandler errhandler, Attributes attributes) {
    super(errhandler, attributes);
  }

  @Override
  public Intracomm clone() {
    return (Intracomm) super.clone();
  }

  @Override
  public Intracomm dup() throws MPIException {
    return (Intracomm) super.dup();
  }

  @Override
  public Intracomm iDup() throws MPIException {
    return (Intracomm) super.iDup();
  }

  @Override
  public Intracomm dupWithInfo(Info info) throws MPIException {
    return (Intracomm) super.dupWithInfo(info);
  }

  @Override
  Intracomm blank() {
    return new Intracomm(errhandler());
  }

  public final Intracomm split(int colour, int key) throws MPIException {
    return make(new Intracomm(errhandler()), () -> intra().split(colourOf(colour), key));
  }

  private static OptionalInt colourOf(int colour) {
    if (colour < 0 && colour != MPI.UNDEFINED) {
      throw Errors.of(
          ErrorClass.ARG, "was given colour " + colour + "; it must be 0 or more, or UNDEFINED.");
    }
    return colour < 0 ? OptionalInt.empty() : OptionalInt.of(colour);
  }

  public final Intracomm splitType(int splitType, int key, Info info) throws MPIException {
    if (splitType != TYPE_SHARED && splitType != MPI.UNDEFINED) {
      throw raise(
          Errors.of(
              ErrorClass.ARG,
              "was given type " + splitType + "; it must be TYPE_SHARED or UNDEFINED."));
    }
    // All ranks share one machine, so the type serves as the colour.
    return split(splitType, key);
  }

  public final Intracomm create(Group group) throws MPIException {
    return make(new Intracomm(errhandler()), () -> intra().create(group.api()));
  }

  public final Intracomm createGroup(Group group, int tag) throws MPIException {
    return make(new Intracomm(errhandler()), () -> intra().createFromGroup(group.api(), tag));
  }

  public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    return make(
        new CartComm(errhandler()),
        () -> intra().createCart(dims, Tables.first(dims.length, periods, "periods")));
  }

  public final GraphComm createGraph(int[] index, int[] edges, boolean reorder)
      throws MPIException {
    return make(
        new GraphComm(errhandler(), false),
        () -> intra().createGraph(Graphs.neighborLists(index, edges)));
  }

  public final GraphComm createDistGraph(
      int[] sources,
      int[] degrees,
      int[] destinations,
      int @Nullable [] weights,
      Info info,
      boolean reorder)
      throws MPIException {
    return make(
        new GraphComm(errhandler(), weights != null),
        () ->
            Optional.of(
                intra().createDistGraph(Graphs.edges(sources, degrees, destinations, weights))));
  }

  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, Info info, boolean reorder)
      throws MPIException {
    return createDistGraph(sources, degrees, destinations, null, info, reorder);
  }

  public final GraphComm createDistGraphAdjacent(
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destWeights,
      Info info,
      boolean reorder)
      throws MPIException {
    return make(
        new GraphComm(errhandler(), sourceWeights != null || destWeights != null),
        () ->
            Optional.of(
                intra()
                    .createDistGraphAdjacent(
                        Graphs.neighbors(sources, sourceWeights),
                        Graphs.neighbors(destinations, destWeights))));
  }

  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, Info info, boolean reorder) throws MPIException {
    return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
  }

  public final void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    run(() -> blocking().scan(sendbuf, recvbuf, count, type, op));
  }

  public final void scan(@Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    run(() -> blocking().scan(recvbuf, count, type, op));
  }

  public final Request iScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().scan(sendbuf, recvbuf, count, type, op));
  }

  public final Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().scan(buf, count, type, op));
  }

  public final void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    run(() -> blocking().exScan(sendbuf, recvbuf, count, type, op));
  }

  public final void exScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    run(() -> blocking().exScan(buf, count, type, op));
  }

  public final Request iExScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().exScan(sendbuf, recvbuf, count, type, op));
  }

  public final Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().exScan(buf, count, type, op));
  }

  /** The caller's rank in a topology of some number of nodes, which takes the first ranks. */
  final int rankAmong(long nodes) throws MPIException {
    if (nodes > getSize()) {
      throw raise(
          Errors.of(
              ErrorClass.TOPOLOGY,
              "describes " + nodes + " ranks, but the communicator has " + getSize() + "."));
    }
    return getRank() < nodes ? getRank() : MPI.UNDEFINED;
  }

  private dev.huddlempi.Comm intra() {
    return (dev.huddlempi.Comm) api();
  }
}
