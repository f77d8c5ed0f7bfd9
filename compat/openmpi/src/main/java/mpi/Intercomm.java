package mpi;

import dev.huddlempi.Mpi;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A communicator between two groups. Its calls name ranks of the remote group. */
public final class Intercomm extends Comm {
  private static @Nullable Intercomm parent;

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

  /** A null communicator in a job that was not spawned, and once it is freed or disconnected. */
  public static synchronized Intercomm getParent() throws MPIException {
    Lifecycle.check();
    if (parent == null) {
      parent = MPI.COMM_WORLD.make(new Intercomm(MPI.ERRORS_ARE_FATAL), Mpi::parent);
    }
    return parent;
  }

  private dev.huddlempi.Intercomm inter() {
    return (dev.huddlempi.Intercomm) api();
  }
}
