package dev.huddlempi.runtime.deadlock;

import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.collectives.shm.StagingPool;
import dev.huddlempi.launcher.protocol.DeadlockQuery;
import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.CommunicatorState.Role;
import dev.huddlempi.runtime.communicator.Contexts;
import dev.huddlempi.runtime.communicator.ProcessState;
import dev.huddlempi.runtime.dynamic.Connections;
import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.runtime.rma.WindowProtocol;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.progress.EndpointSnapshot;
import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.spi.Fabric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers the launcher's {@link DeadlockQuery} for this rank, on the progress thread. */
public final class DeadlockProbe implements Runnable {
  /** A report shows no more than a few, and a wait may have very many. */
  private static final int DEPENDENCIES_PER_WAIT = 64;

  /** A rank may have very many virtual threads, and each wait costs a stack trace. */
  private static final int WAITS_PER_RANK = 256;

  private static final int THREAD_FUNNELED = 1;
  private static final int THREAD_SERIALIZED = 2;

  private final ProcessState process;
  private final JobSegment segment;
  private final int rank;
  private long answered;
  private @Nullable IdleClock clock;
  private volatile @Nullable Connections connections;

  public DeadlockProbe(ProcessState process, JobSegment segment, int rank) {
    this.process = process;
    this.segment = segment;
    this.rank = rank;
  }

  /** From now on the rank may have links to other jobs. */
  public void watch(Connections toOtherJobs) {
    connections = toOtherJobs;
  }

  @Override
  public void run() {
    DeadlockQuery query = DeadlockQuery.latest(segment);
    if (query.number() == answered
        || (query.addressee() != DeadlockQuery.EVERY_RANK && query.addressee() != rank)) {
      return;
    }
    answered = query.number();
    if (query.topic() == DeadlockQuery.Topic.ABANDON_CLOSING_CALLS) {
      boolean abandoned = process.closingCalls.abandon(process.endpoint);
      query.answer(
          segment, rank, abandoned ? DeadlockQuery.PROGRESSING : DeadlockQuery.uncertain(0));
      return;
    }
    boolean wantsReport = query.topic() == DeadlockQuery.Topic.WAIT_REPORT;
    if (clock == null) {
      clock = new IdleClock(process.polls);
    }
    boolean polling = clock.updatePolling();
    long answer = DeadlockQuery.PROGRESSING;
    if (wantsReport
        || polling
        || process.endpoint.mayHaveBlockedThreads()
        || isMainThreadBlocked()) {
      EndpointSnapshot snapshot = process.endpoint.snapshot(wantsReport);
      answer = answer(snapshot, polling, clock);
      if (wantsReport) {
        writeReport(snapshot, polling);
      }
    } else {
      clock.reset();
    }
    query.answer(segment, rank, answer);
  }

  private long answer(EndpointSnapshot snapshot, boolean polling, IdleClock idle) {
    boolean waiting = !snapshot.waits().isEmpty();
    if (!waiting && !polling && !isMainThreadBlocked()) {
      idle.reset();
      return DeadlockQuery.PROGRESSING;
    }
    boolean otherLauncher = connections != null && connections.hasPeersUnderOtherLauncher();
    long activity = snapshot.activity() + stagingRounds();
    boolean overdue = idle.isOverdue(activity, otherLauncher);
    if (waiting && !otherLauncher) {
      long others = mayOthersCall() ? OtherThreads.idleCpuTime(snapshot.waits()) : 0;
      if (others != OtherThreads.MAY_CALL_MPI) {
        return activity + others;
      }
    }
    // A main thread that waits for threads which are still at work is no sign of a hang.
    return overdue
            && (waiting
                || polling
                || OtherThreads.idleCpuTime(List.of()) != OtherThreads.MAY_CALL_MPI)
        ? DeadlockQuery.uncertain(activity)
        : DeadlockQuery.PROGRESSING;
  }

  /**
   * At FUNNELED and SERIALIZED, a program has promised that no thread calls MPI while another does.
   * SINGLE promises more, but it is only what a plain Init gives, and programs start threads
   * regardless.
   */
  private boolean mayOthersCall() {
    return process.threadLevel != THREAD_FUNNELED && process.threadLevel != THREAD_SERIALIZED;
  }

  /** Whether the main thread waits without a time limit, or has ended without Finalize. */
  private boolean isMainThreadBlocked() {
    Thread.State state = process.mainThread.getState();
    return process.running && state != Thread.State.RUNNABLE && state != Thread.State.TIMED_WAITING;
  }

  /** Collectives in shared memory move no frame, so the endpoint's activity leaves them out. */
  private long stagingRounds() {
    Fabric fabric = process.endpoint.fabric();
    long rounds = 0;
    for (int index = 0; index < fabric.stagingBuffers(); index++) {
      rounds += StagingPool.lastRound(fabric.links().get(rank), index);
    }
    return rounds;
  }

  private void writeReport(EndpointSnapshot snapshot, boolean polling) {
    List<WaitReport.Wait> waits = new ArrayList<>();
    snapshot.waits().stream()
        .limit(WAITS_PER_RANK)
        .map(wait -> waitAt(CallSite.of(wait.thread().getStackTrace()), false, wait.needs()))
        .forEach(waits::add);
    if (polling) {
      process.polls.recorded().forEach((site, needs) -> waits.add(waitAt(site, true, needs)));
    }
    List<WaitReport.UnexpectedMessage> unexpected =
        snapshot.unexpected().stream()
            .filter(message -> process.contexts.isProgramContext(message.context()))
            .map(
                message ->
                    new WaitReport.UnexpectedMessage(
                        message.context(),
                        message.processId(),
                        message.tag(),
                        Contexts.isCollective(message.context())
                            ? Signature.describe(message.stamp())
                            : ""))
            .toList();
    try {
      new WaitReport(waits, unexpected, describeMainThread()).write(segment.directory(), rank);
    } catch (IOException unwritable) {
      // The launcher reports this rank as one that gave no answer.
    }
  }

  private String describeMainThread() {
    Thread main = process.mainThread;
    if (!main.isAlive() && process.running) {
      return "its main thread has ended without calling Finalize, and other threads remain";
    }
    String place = CallSite.placeOf(main.getStackTrace());
    return (isMainThreadBlocked() ? "blocked outside MPI" : "running")
        + (place.isEmpty() ? "" : " at " + place);
  }

  private static WaitReport.Wait waitAt(String site, boolean polls, List<WaitDependency> needs) {
    return new WaitReport.Wait(
        site,
        polls,
        needs.stream().limit(DEPENDENCIES_PER_WAIT).map(DeadlockProbe::toDependency).toList());
  }

  private static WaitReport.Dependency toDependency(WaitDependency need) {
    MatchingContext channel = need.channel();
    int processId =
        need.peer() == Channel.ANY ? WaitReport.ANY : channel.link(need.peer()).processId();
    AwaitedAction action = need.action();
    String what = need.collective();
    if (action != AwaitedAction.UNLOCK && channel.owner() instanceof CommunicatorState comm) {
      Role role = comm.role();
      if (role != Role.COMMUNICATOR) {
        what =
            role == Role.WINDOW && action != AwaitedAction.JOIN
                ? WindowProtocol.describeAwaited(need.tag())
                : "make the same call";
        action = AwaitedAction.ACT;
      } else if (action != AwaitedAction.JOIN && !comm.carriesProgramMessages(channel)) {
        // Only a partitioned transfer has a context of its own, with tags that are not the
        // program's.
        what = "do its part of a partitioned transfer";
        action = AwaitedAction.ACT;
      }
    }
    return new WaitReport.Dependency(
        action, channel.context(), channel.title(), need.peer(), processId, need.tag(), what);
  }
}
