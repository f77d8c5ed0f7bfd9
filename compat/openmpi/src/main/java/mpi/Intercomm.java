package mpi;

import java.util.Optional;

/** A communicator between two groups. Ranks in its calls name the remote group's. */
public final class Intercomm extends Comm {
  Intercomm(Errhandler errhandler) {
    super(errhandler);
  }

  @Override
  public Intercomm clone() {
    return (Intercomm) super.clone();
  }

  @Override
  public Intercomm dup() throws MPIException {
    return (Intercomm) super.dup();
  }

  @Override
  public Intercomm iDup() throws MPIException {
    return (Intercomm) super.iDup();
  }

  @Override
  public Intercomm dupWithInfo(Info info) throws MPIException {
    return (Intercomm) super.dupWithInfo(info);
  }

  @Override
  Intercomm blank() {
    return new Intercomm(errhandler());
  }

  public int getRemoteSize() throws MPIException {
    return call(() -> inter().remoteSize());
  }

  public Group getRemoteGroup() throws MPIException {
    return call(() -> new Group(inter().remoteGroup()));
  }

  public Intracomm merge(boolean high) throws MPIException {
    return make(new Intracomm(errhandler()), () -> Optional.of(inter().merge(high)));
  }

  private dev.huddlempi.Intercomm inter() {
    return (dev.huddlempi.Intercomm) api();
  }
}
