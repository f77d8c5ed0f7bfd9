package dev.huddlempi;

import dev.huddlempi.Communicator.Role;
import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.launcher.protocol.DeadlockQuery;
import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.progress.EndpointSnapshot;
import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.spi.BoardEntry;
import dev.huddlempi.transport.spi.Fabric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers the launcher's questions about this rank. It runs on the progress thread, at each tick.
 */
final class Witness implements Runnable {
  /** A report shows no more than a few, and a wait may have very many. */
  private static final int WANTS_PER_WAIT = 64;

  /** A rank may have very many virtual threads, and each wait costs a stack trace. */
  private static final int WAITS_PER_RANK = 256;

  private final Session session;
  private final JobSegment segment;
  private final int rank;
  private long answered;
  private @Nullable IdleClock clock;

  Witness(Session session, JobSegment segment, int rank) {
    this.session = session;
    this.segment = segment;
    this.rank = rank;
  }

  @Override
  public void run() {
    DeadlockQuery question = DeadlockQuery.latest(segment);
    if (question.number() == answered
        || (question.addressee() != DeadlockQuery.EVERY_RANK && question.addressee() != rank)) {
      return;
    }
    answered = question.number();
    if (question.topic() == DeadlockQuery.Topic.ABANDON_CLOSING_CALLS) {
      boolean moves = session.closingCalls().abandon(session.endpoint());
      question.answer(
          segment, rank, moves ? DeadlockQuery.PROGRESSING : DeadlockQuery.uncertain(0));
      return;
    }
    boolean wantsWhereabouts = question.topic() == DeadlockQuery.Topic.WAIT_REPORT;
    if (clock == null) {
      clock = new IdleClock(session.polls());
    }
    boolean polling = clock.updatePolling();
    long mark = DeadlockQuery.PROGRESSING;
    if (wantsWhereabouts
        || polling
        || session.endpoint().mayHaveBlockedThreads()
        || isMainThreadBlocked()) {
      EndpointSnapshot inspection = session.endpoint().snapshot(wantsWhereabouts);
      mark = mark(inspection, polling, clock);
      if (wantsWhereabouts) {
        tell(inspection, polling);
      }
    } else {
      clock.reset();
    }
    question.answer(segment, rank, mark);
  }

  private long mark(EndpointSnapshot inspection, boolean polling, IdleClock idle) {
    boolean waiting = !inspection.waits().isEmpty();
    if (!waiting && !polling && !isMainThreadBlocked()) {
      idle.reset();
      return DeadlockQuery.PROGRESSING;
    }
    boolean outside = session.mayHearFromOutside();
    long activity = inspection.activity() + boardRounds();
    boolean overdue = idle.isOverdue(activity, outside);
    if (waiting && !outside) {
      long others = mayOthersCall() ? Bystanders.restingMark(inspection.waits()) : 0;
      if (others != Bystanders.MAY_ACT) {
        return activity + others;
      }
    }
    // A main thread that waits for threads which are still at work is no sign of a hang.
    return overdue
            && (waiting || polling || Bystanders.restingMark(List.of()) != Bystanders.MAY_ACT)
        ? DeadlockQuery.uncertain(activity)
        : DeadlockQuery.PROGRESSING;
  }

  /**
   * At the two middle levels, a program has promised that no thread calls MPI while another does.
   * SINGLE is only what a plain Init gives, and programs start threads regardless.
   */
  private boolean mayOthersCall() {
    return session.level() == ThreadLevel.MULTIPLE || session.level() == ThreadLevel.SINGLE;
  }

  /** Whether the main thread waits without a time limit, or has ended without Finalize. */
  private boolean isMainThreadBlocked() {
    Thread.State state = session.mainThread().getState();
    return session.isOpen()
        && state != Thread.State.RUNNABLE
        && state != Thread.State.TIMED_WAITING;
  }

  /** Collectives on a board move no frame, so the endpoint's activity leaves them out. */
  private long boardRounds() {
    Fabric fabric = session.endpoint().fabric();
    long rounds = 0;
    for (int index = 0; index < fabric.boardEntries(); index++) {
      BoardEntry entry = fabric.links().get(rank).boardEntry(index);
      rounds += entry == null ? 0 : entry.lastRound();
    }
    return rounds;
  }

  private void tell(EndpointSnapshot inspection, boolean polling) {
    List<WaitReport.Wait> waits = new ArrayList<>();
    inspection.waits().stream()
        .limit(WAITS_PER_RANK)
        .map(
            sleeper ->
                waitAt(CallSite.of(sleeper.thread().getStackTrace()), false, sleeper.needs()))
        .forEach(waits::add);
    if (polling) {
      session.polls().recorded().forEach((site, needs) -> waits.add(waitAt(site, true, needs)));
    }
    List<WaitReport.UnexpectedMessage> held =
        inspection.unexpected().stream()
            .filter(message -> session.contexts().isProgramContext(message.context()))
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
      new WaitReport(waits, held, describeMainThread()).write(segment.directory(), rank);
    } catch (IOException unwritable) {
      // The launcher reports this rank as one that gave no answer.
    }
  }

  private String describeMainThread() {
    Thread main = session.mainThread();
    if (!main.isAlive() && session.isOpen()) {
      return "its main thread has ended without calling Finalize, and other threads remain";
    }
    String place = CallSite.placeOf(main.getStackTrace());
    return (isMainThreadBlocked() ? "blocked outside MPI" : "running")
        + (place.isEmpty() ? "" : " at " + place);
  }

  private static WaitReport.Wait waitAt(String site, boolean polls, List<WaitDependency> needs) {
    return new WaitReport.Wait(
        site, polls, needs.stream().limit(WANTS_PER_WAIT).map(Witness::want).toList());
  }

  private static WaitReport.Dependency want(WaitDependency need) {
    MatchingContext channel = need.channel();
    int process =
        need.peer() == Channel.ANY ? WaitReport.ANY : channel.link(need.peer()).processId();
    AwaitedAction verb = need.verb();
    String what = need.collective();
    if (verb != AwaitedAction.UNLOCK && channel.owner() instanceof Messenger messenger) {
      Role role = messenger.communicator().role();
      if (role != Role.COMMUNICATOR) {
        what =
            role == Role.WINDOW && verb != AwaitedAction.JOIN
                ? WindowProtocol.awaitedDeed(need.tag())
                : "make the same call";
        verb = AwaitedAction.ACT;
      } else if (verb != AwaitedAction.JOIN && !messenger.carriesProgramMessages(channel)) {
        // Only a partitioned transfer has a context of its own, with tags that are not the
        // program's.
        what = "do its part of a partitioned transfer";
        verb = AwaitedAction.ACT;
      }
    }
    return new WaitReport.Dependency(
        verb, channel.context(), channel.title(), need.peer(), process, need.tag(), what);
  }
}
