package mpi;

import dev.huddlempi.DistGraphComm;
import dev.huddlempi.ErrorClass;
import java.util.stream.IntStream;

/** A communicator with a graph topology or a distributed graph topology. */
public final class GraphComm extends Intracomm {
  private final boolean weighted;

  GraphComm(Errhandler errhandler, boolean weighted) {
    super(errhandler);
    this.weighted = weighted;
  }

  @Override
  public GraphComm clone() {
    return (GraphComm) super.clone();
  }

  @Override
  public GraphComm dup() throws MPIException {
    return (GraphComm) super.dup();
  }

  @Override
  public GraphComm iDup() throws MPIException {
    return (GraphComm) super.iDup();
  }

  @Override
  public GraphComm dupWithInfo(Info info) throws MPIException {
    return (GraphComm) super.dupWithInfo(info);
  }

  @Override
  GraphComm blank() {
    return new GraphComm(errhandler(), weighted);
  }

  public GraphParms getDims() throws MPIException {
    dev.huddlempi.GraphComm graph = call(this::graph);
    return new GraphParms(IntStream.range(0, graph.size()).mapToObj(graph::neighborsOf).toList());
  }

  public int[] getNeighbors(int rank) throws MPIException {
    return call(() -> graph().neighborsOf(rank));
  }

  public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
    DistGraphComm graph =
        call(() -> api(DistGraphComm.class, ErrorClass.TOPOLOGY, "a distributed graph"));
    return new DistGraphNeighbors(graph.sources(), graph.destinations(), weighted);
  }

  public int map(int[] index, int[] edges) throws MPIException {
    return rankAmong(index.length);
  }

  private dev.huddlempi.GraphComm graph() {
    return api(dev.huddlempi.GraphComm.class, ErrorClass.TOPOLOGY, "a graph made by createGraph");
  }
}
