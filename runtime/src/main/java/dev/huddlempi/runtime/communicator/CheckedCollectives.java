package dev.huddlempi.runtime.communicator;

import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.check.CheckedSchedule;
import dev.huddlempi.runtime.check.CollectiveCall;
import dev.huddlempi.runtime.check.CollectiveCall.Form;
import dev.huddlempi.runtime.check.CollectiveCheck;
import dev.huddlempi.runtime.check.Phase;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Scheduling;
import java.util.function.Supplier;

/** Under {@code --check}, puts the checks around a communicator's collectives in each form. */
public final class CheckedCollectives {
  private CheckedCollectives() {}

  /** Returns once all ranks have made a matching call, if {@link #waitsForAll} holds. */
  static CollectiveCall enter(
      CommunicatorState comm, Team on, Collective collective, BlockCheck blocks) {
    blocks.checkBuffers();
    CollectiveCall call = describe(comm, on, Form.BLOCKING, collective, blocks);
    if (waitsForAll(comm)) {
      comm.process.endpoint.await(CollectiveCheck.start(call));
    }
    return call;
  }

  static void leave(CommunicatorState comm, Team on, CollectiveCall call) {
    if (isNumbered(comm, on)) {
      Phase.begin(comm.context, call.number());
    }
  }

  public static Operation start(
      CommunicatorState comm, Team on, Collective collective, BlockCheck blocks) {
    CollectiveCall call = describe(comm, on, Form.NONBLOCKING, collective, blocks);
    return new CheckedSchedule(on.schedule(collective), call, waitsForAll(comm)).start();
  }

  /** The arguments are compared now, since ranks must plan their collectives in the same order. */
  public static Supplier<Operation> plan(
      CommunicatorState comm, Team on, Collective collective, BlockCheck blocks) {
    CollectiveCall call = describe(comm, on, Form.PERSISTENT, collective, blocks);
    if (waitsForAll(comm)) {
      CollectiveCheck.start(call);
    }
    return new CheckedSchedule(on.schedulePersistent(collective), call.asStart(), waitsForAll(comm))
        ::start;
  }

  /** Another job may run without --check, and would never answer. */
  static boolean waitsForAll(CommunicatorState comm) {
    return comm.role() == CommunicatorState.Role.COMMUNICATOR
        && !Scheduling.buffers()
        && comm.isWithinJob();
  }

  /** Only some ranks take part in the calls of a list of ranks, so those cannot be counted. */
  private static boolean isNumbered(CommunicatorState comm, Team on) {
    return on == comm.team || on == comm.everyone;
  }

  private static CollectiveCall describe(
      CommunicatorState comm, Team on, Form form, Collective collective, BlockCheck blocks) {
    Channel ranks = (on.isInter() ? comm.everyone : on).channel();
    int number = isNumbered(comm, on) ? comm.checkedCalls++ & Integer.MAX_VALUE : 0;
    return new CollectiveCall(
        ranks.withContext(Contexts.ofCollectiveCheck(ranks.context())),
        on.channel(),
        number,
        form,
        collective.signature(),
        blocks);
  }
}
