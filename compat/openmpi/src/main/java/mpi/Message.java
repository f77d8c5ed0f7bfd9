package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import java.nio.Buffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds the message that a matched probe has set aside, until it is received. */
public final class Message {
  private Comm comm = MPI.COMM_WORLD;
  private dev.huddlempi.@Nullable Message api;

  public boolean isNull() {
    return api == null;
  }

  public boolean isNoProc() {
    return api != null && api.status().source() == Mpi.PROC_NULL;
  }

  public Status mProbe(int source, int tag, Comm comm) throws MPIException {
    return hold(comm, comm.call(() -> comm.api().mprobe(source, Comm.pattern(tag))));
  }

  public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
    Optional<dev.huddlempi.Message> found =
        comm.call(() -> comm.api().improbe(source, Comm.pattern(tag)));
    return found.isPresent() ? hold(comm, found.get()) : null;
  }

  public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return comm.start(() -> receive(Buffers.ANY, buf, count, type)).waitStatus();
  }

  public Request imRecv(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return comm.start(() -> receive(Buffers.DIRECT, buf, count, type));
  }

  private Status hold(Comm owner, dev.huddlempi.Message message) {
    comm = owner;
    api = message;
    return new Status(message.status());
  }

  private dev.huddlempi.Request receive(
      Buffers buffers, @Nullable Object buf, int count, Datatype type) {
    if (api == null) {
      throw Errors.of(
          ErrorClass.REQUEST, "finds no message to receive. Call mProbe or imProbe first.");
    }
    dev.huddlempi.Request started =
        api.irecv(buffers.receiveView(buf, count, type, api.status().source()));
    api = null;
    return started;
  }
}
