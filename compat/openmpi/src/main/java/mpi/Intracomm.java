package mpi;

import dev.huddlempi.Command;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.Port;
import dev.huddlempi.dialect.Extensions;
import java.nio.Buffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A communicator within one group. The {@code reorder} argument of a topology has no effect. */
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
    return make(
        new Intracomm(errhandler()),
        () -> {
          try (dev.huddlempi.Comm host = intra().splitShared(0)) {
            // TYPE_SHARED serves as the one colour, and UNDEFINED leaves this rank out.
            return host.split(colourOf(splitType), key);
          }
        });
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
        () -> intra().createCart(dims, ArrayArgs.first(dims.length, periods, "periods")));
  }

  public final GraphComm createGraph(int[] index, int[] edges, boolean reorder)
      throws MPIException {
    return make(
        new GraphComm(errhandler(), false),
        () -> intra().createGraph(GraphArgs.neighborLists(index, edges)));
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
                intra().createDistGraph(GraphArgs.edges(sources, degrees, destinations, weights))));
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
                        GraphArgs.neighbors(sources, sourceWeights),
                        GraphArgs.neighbors(destinations, destWeights))));
  }

  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, Info info, boolean reorder) throws MPIException {
    return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
  }

  public final void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    try {
      blocking().scan(sendbuf, recvbuf, count, type, op);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void scan(@Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    scan(null, recvbuf, count, type, op);
  }

  public final Request iScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().scan(sendbuf, recvbuf, count, type, op));
  }

  public final Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().scan(null, buf, count, type, op));
  }

  public final void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    try {
      blocking().exScan(sendbuf, recvbuf, count, type, op);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void exScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    exScan(null, buf, count, type, op);
  }

  public final Request iExScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().exScan(sendbuf, recvbuf, count, type, op));
  }

  public final Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().exScan(null, buf, count, type, op));
  }

  public static String openPort() throws MPIException {
    return Errors.call(Port::open).name();
  }

  public static String openPort(@Nullable Info info) throws MPIException {
    return openPort();
  }

  public static void closePort(String name) throws MPIException {
    Errors.run(() -> port(name).close());
  }

  public final Intercomm accept(@Nullable String port, int root) throws MPIException {
    return make(
        new Intercomm(errhandler()),
        () -> Optional.of(intra().accept(port == null ? null : new Port(port), root)));
  }

  public final Intercomm accept(@Nullable String port, @Nullable Info info, int root)
      throws MPIException {
    return accept(port, root);
  }

  public final Intercomm connect(@Nullable String port, int root) throws MPIException {
    return make(
        new Intercomm(errhandler()),
        () -> Optional.of(intra().connect(port == null ? null : new Port(port), root)));
  }

  public final Intercomm connect(@Nullable String port, @Nullable Info info, int root)
      throws MPIException {
    return connect(port, root);
  }

  public static void publishName(String service, String port) throws MPIException {
    Errors.run(() -> port(port).publish(service(service)));
  }

  public static void publishName(String service, @Nullable Info info, String port)
      throws MPIException {
    publishName(service, port);
  }

  public static void unpublishName(String service, String port) throws MPIException {
    Errors.run(() -> port(port).unpublish(service(service)));
  }

  public static void unpublishName(String service, @Nullable Info info, String port)
      throws MPIException {
    unpublishName(service, port);
  }

  public static String lookupName(String service) throws MPIException {
    return Errors.call(() -> Port.lookup(service(service)))
        .orElseThrow(
            () ->
                Errors.raise(
                    Errors.of(
                        ErrorClass.NAME,
                        "finds no running job that has published \"" + service + "\".")))
        .name();
  }

  public static String lookupName(String service, @Nullable Info info) throws MPIException {
    return lookupName(service);
  }

  private static Port port(@Nullable String name) {
    if (name == null) {
      throw Errors.of(ErrorClass.PORT, "needs a port, but was given null.");
    }
    return new Port(name);
  }

  private static String service(@Nullable String name) {
    if (name == null) {
      throw Errors.of(ErrorClass.ARG, "needs a service name, but was given null.");
    }
    return name;
  }

  public final Intercomm spawn(
      @Nullable String command,
      String @Nullable [] argv,
      int maxprocs,
      @Nullable Info info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    return spawnMultiple(
        new String[] {command},
        new String[][] {argv},
        new int[] {maxprocs},
        new Info[] {info},
        root,
        errcodes);
  }

  /** Either all processes start or none does, so all entries of errcodes get the same value. */
  public final Intercomm spawnMultiple(
      String @Nullable [] commands,
      String @Nullable [] @Nullable [] argv,
      int @Nullable [] maxprocs,
      Info @Nullable [] info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    try {
      Intercomm children =
          make(
              new Intercomm(errhandler()),
              () -> {
                List<Command> atRoot =
                    Extensions.agree(
                        intra(),
                        () ->
                            intra().rank() == root
                                ? SpawnArgs.commands(commands, argv, maxprocs, info)
                                : List.of());
                return Optional.of(intra().spawn(root, atRoot.toArray(Command[]::new)));
              });
      SpawnArgs.fill(errcodes, children.getRemoteSize(), MPI.SUCCESS);
      return children;
    } catch (MPIException failure) {
      SpawnArgs.fill(errcodes, Integer.MAX_VALUE, MPI.ERR_SPAWN);
      throw failure;
    }
  }

  /** This rank's number in a topology of the first {@code nodes} ranks, or UNDEFINED. */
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
