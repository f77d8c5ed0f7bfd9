package dev.huddlempi.runtime.check;

import dev.huddlempi.collectives.schedule.Schedule;
import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Under {@code --check}, a nonblocking or persistent collective. It moves no data until all ranks
 * have started it with matching arguments, and the program must leave its buffers alone.
 */
public final class CheckedSchedule implements Schedule.Guard {
  private final Schedule schedule;
  private final CollectiveCall call;
  private final boolean waitsForAll;
  private @Nullable CollectiveCheck check;
  private List<BufferUse> uses = List.of();

  public CheckedSchedule(Schedule schedule, CollectiveCall call, boolean waitsForAll) {
    this.schedule = schedule;
    this.call = call;
    this.waitsForAll = waitsForAll;
    schedule.guard(this);
  }

  public Operation start() {
    call.blocks().checkBuffers();
    uses = call.blocks().uses(CallSite.here());
    Endpoint endpoint = call.ranks().endpoint();
    Operation execution;
    endpoint.enter();
    try {
      check = waitsForAll ? CollectiveCheck.start(call) : null;
      execution = schedule.start();
    } finally {
      endpoint.leave();
    }
    PendingBuffers.add(execution, uses);
    return execution;
  }

  @Override
  public @Nullable Operation beforeSteps() {
    if (check != null && !check.isMet()) {
      return check;
    }
    uses.forEach(BufferUse::beginWrites);
    return null;
  }

  @Override
  public void afterSteps() {
    uses.forEach(BufferUse::endWrites);
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    if (check != null) {
      check.explain(needs);
    }
  }
}
