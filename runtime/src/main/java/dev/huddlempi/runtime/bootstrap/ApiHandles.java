package dev.huddlempi.runtime.bootstrap;

import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.SendMode;
import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.io.FileEngine;
import dev.huddlempi.runtime.rma.WindowEngine;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.protocol.Receive;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the API's public handles and the runtime's state behind them, for the dialects.
 * The api module implements it in a class that is not public. The type parameters stand for the
 * API's classes, which the runtime cannot name.
 *
 * @param <C> Communicator
 * @param <T> Datatype
 * @param <B> Buf
 * @param <S> Status
 * @param <R> Request
 * @param <W> Window
 * @param <F> MpiFile
 */
public interface ApiHandles<C, T, B, S, R, W, F> {
  CommunicatorState stateOf(C communicator);

  TypeMap mapOf(T type);

  WindowEngine windowOf(W window);

  FileEngine fileOf(F file);

  Region regionOf(B buffer);

  long stampOf(S status);

  Receive.Outcome<S> statusFactory();

  /** A buffer whose region holds exactly these items. */
  B wrap(Region packed, T type, long count, boolean readOnly);

  /** An active request, whose operation has ended with a status. */
  R completed(C communicator, S status);

  /** Starts a send whose buffer may be reused at once. It copies only what cannot leave now. */
  R startCopyingSend(C communicator, B buffer, int to, int tag, SendMode mode);

  R startObjectSend(C communicator, @Nullable Object value, int to, int tag, SendMode mode);

  /** Whether a request can be completed without waiting. Its error is left for that call. */
  boolean isReady(R request);

  /** Lets a persistent request's operation complete unseen, so that it can be started again. */
  void abandon(R plan);
}
