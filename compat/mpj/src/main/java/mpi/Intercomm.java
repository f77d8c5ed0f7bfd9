package mpi;

/** A communicator between two groups. Its calls name ranks of the remote group. */
public class Intercomm extends Comm {
  private final dev.huddlempi.Intercomm inter;

  Intercomm(dev.huddlempi.Intercomm inter) {
    super(inter);
    this.inter = inter;
  }

  public int Remote_size() throws MPIException {
    return inter.remoteSize();
  }

  public Group Remote_group() throws MPIException {
    return new Group(inter.remoteGroup());
  }

  public Intracomm Merge(boolean high) throws MPIException {
    return MpjErrors.get(() -> new Intracomm(inter.merge(high)));
  }

  @Override
  public Object clone() throws MPIException {
    return MpjErrors.get(() -> new Intercomm(inter.dup()));
  }
}
