package dev.huddlempi.dialect;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Communicator;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiFile;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.Status;
import dev.huddlempi.Window;
import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.message.UnknownSizeBroadcast;
import dev.huddlempi.runtime.bootstrap.ApiHandles;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Leaks;
import dev.huddlempi.runtime.communicator.Agreement;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.SendMode;
import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.protocol.Scheduling;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls with the semantics that Open MPI and MPJ Express add to MPI's. */
public final class Extensions {
  @SuppressWarnings("unchecked") // The api's class implements the interface for these types.
  static final ApiHandles<Communicator, Datatype, Buf, Status, Request, Window, MpiFile> API =
      ErrorKind.loadFromApi("Handles", ApiHandles.class);

  /** The status of a send. */
  public static final Status EMPTY_STATUS =
      API.statusFactory().of(Mpi.ANY_SOURCE, Mpi.ANY_TAG, 0, TypeStamp.MIXED);

  private Extensions() {}

  /**
   * Accepts a call that breaks the MPI standard but works in a dialect's original. Under {@code
   * --check} it ends the job instead.
   */
  @SuppressWarnings("AnnotateFormatMethod") // that annotation would be a new dependency
  public static void tolerate(String problemFormat, Object... values) {
    if (Checking.ON) {
      Checking.failHere(problemFormat.formatted(values));
    }
  }

  /** Has {@code --check} report a handle of a dialect's own that is not freed by Finalize. */
  public static <T> T mustBeFreed(T handle, String kind) {
    if (Checking.ON) {
      Leaks.addHandle(handle, () -> kind);
    }
    return handle;
  }

  /** The handle is freed, or is not the program's to free. */
  public static void forget(Object handle) {
    if (Checking.ON) {
      Leaks.remove(handle);
    }
  }

  /** The same for a communicator, which stays usable. */
  public static void forgetCommunicator(Communicator comm) {
    if (Checking.ON) {
      Leaks.remove(API.stateOf(comm));
    }
  }

  /** Under {@code --check}, ends the job if an access to the window is not complete. */
  public static void requireCompleteAccesses(Window window) {
    if (Checking.ON) {
      API.windowOf(window)
          .epochs
          .buffers
          .firstIncomplete()
          .ifPresent(
              access -> tolerate("comes before %s is complete. End its epoch first.", access));
    }
  }

  /** Tolerates the start of a send's plan that is active, and lets that send complete unseen. */
  public static void abandon(Plan plan) {
    API.abandon(plan);
  }

  /** An active request, whose operation has ended with a status. */
  public static Request completed(Communicator comm, Status status) {
    return API.completed(comm, status);
  }

  /** Whether a request can be completed without waiting. Its error is left for that call. */
  public static boolean isReady(Request request) {
    return API.isReady(request);
  }

  /** Starts a send whose buffer may be reused at once. It copies only what cannot leave now. */
  public static Request isendCopy(Communicator comm, Buf buf, int to, int tag, SendMode mode) {
    return API.startCopyingSend(comm, buf, to, tag, mode);
  }

  /** Starts an object's send that stays buffered even under {@code --check}. */
  public static Request ibsendObject(Communicator comm, @Nullable Object value, int to, int tag) {
    return API.startObjectSend(comm, value, to, tag, SendMode.STANDARD_UNCHECKED);
  }

  /** Whether every test of a request is a choice to explore, so that a dialect should add none. */
  public static boolean isScheduled() {
    return Scheduling.ON;
  }

  /** A broadcast in which the other ranks may have room for more than the root sends. */
  public static void bcastAtMost(Comm comm, Buf buf, int root) {
    if (Checking.ON || root < 0 || root >= comm.size()) {
      comm.bcast(buf, root);
      return;
    }
    CommunicatorState state = API.stateOf(comm);
    UnknownSizeBroadcast broadcast = new UnknownSizeBroadcast(API.regionOf(buf), root);
    state.run(state.team, AlgorithmSelector.bcastAtMost(broadcast), BlockCheck.NONE);
    Region rest = broadcast.remaining();
    if (rest != null) {
      state.run(state.team, AlgorithmSelector.bcast(state.team, rest, root), BlockCheck.NONE);
    }
  }

  /** Collective: translates each rank's arguments, and throws at all ranks if one's are refused. */
  public static <T> T agree(Comm comm, Supplier<T> arguments) {
    return new Agreement(API.stateOf(comm)).get(arguments);
  }

  /** The same, ahead of a collective call on a file. */
  public static <T> T agree(MpiFile file, String call, Supplier<T> arguments) {
    API.fileOf(file).enter(call);
    return API.fileOf(file).agreement.get(arguments);
  }

  /** Ends every lock that this rank holds on a window, and returns whether there was any. */
  public static boolean releaseLocks(Window window) {
    return API.windowOf(window).epochs.releaseLocks();
  }

  public static boolean isOnOneHost(Comm comm) {
    return API.stateOf(comm).countHosts() == 1;
  }

  /** The primitive type that a message was sent as, or Object; null for a mixture or no message. */
  public static @Nullable Class<?> sentType(Status status) {
    long stamp = API.stampOf(status);
    Primitive primitive = TypeStamp.primitive(stamp);
    return TypeStamp.isObjects(stamp) ? Object.class : primitive == null ? null : primitive.type;
  }

  /** Of an object message: the length of the array of references that was sent, else 1. */
  public static int sentObjects(Status status) {
    return TypeStamp.objects(API.stampOf(status));
  }

  /** The status as if the message had held this many basic elements of a type. */
  public static Status withElements(Status status, Datatype type, long elements) {
    return API.statusFactory()
        .of(
            status.source(),
            status.tag(),
            API.mapOf(type).signature.bytesOf(elements),
            API.stampOf(status));
  }
}
