package dev.huddlempi;

import dev.huddlempi.runtime.bootstrap.ApiHandles;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.SendMode;
import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.io.FileEngine;
import dev.huddlempi.runtime.rma.WindowEngine;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.protocol.Receive;
import org.jspecify.annotations.Nullable;

/** Opens this package's handles to the dialects, which load this class by its name. */
final class Handles
    implements ApiHandles<Communicator, Datatype, Buf, Status, Request, Window, MpiFile> {
  @Override
  public CommunicatorState stateOf(Communicator communicator) {
    return communicator.state;
  }

  @Override
  public TypeMap mapOf(Datatype type) {
    return type.map;
  }

  @Override
  public WindowEngine windowOf(Window window) {
    return window.engine;
  }

  @Override
  public FileEngine fileOf(MpiFile file) {
    return file.engine;
  }

  @Override
  public Region regionOf(Buf buffer) {
    return buffer.region();
  }

  @Override
  public long stampOf(Status status) {
    return status.stamp();
  }

  @Override
  public Receive.Outcome<Status> statusFactory() {
    return Status.OF_MESSAGE;
  }

  @Override
  public Buf wrap(Region packed, Datatype type, long count, boolean readOnly) {
    return new Buf(packed, type, count, readOnly ? Buf.READ_ONLY : 0);
  }

  @Override
  public Request completed(Communicator communicator, Status status) {
    return Request.completed(communicator, status);
  }

  @Override
  public Request startCopyingSend(Communicator comm, Buf buf, int to, int tag, SendMode mode) {
    return comm.messages.start(buf, buf.stamp(), to, tag, mode, true);
  }

  @Override
  public Request startObjectSend(
      Communicator comm, @Nullable Object value, int to, int tag, SendMode mode) {
    return comm.objects().start(value, to, tag, mode);
  }

  @Override
  public boolean isReady(Request request) {
    return request.isReady();
  }

  @Override
  public void abandon(Request plan) {
    ((Plan) plan).abandon();
  }
}
