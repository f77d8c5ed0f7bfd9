package dev.huddlempi;

import dev.huddlempi.Communicator.Role;
import dev.huddlempi.collectives.Signature;
import dev.huddlempi.transport.Channel;
import dev.huddlempi.transport.Inspection;
import dev.huddlempi.transport.Need;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.Question;
import dev.huddlempi.transport.segment.Whereabouts;
import java.io.IOException;
import java.util.List;

/** Answers the launcher's questions about this rank. It runs on the helper thread, at each tick. */
final class Witness implements Runnable {
  /** A report shows no more than a few, and a wait may have very many. */
  private static final int WANTS_PER_WAIT = 64;

  private final Session session;
  private final JobSegment segment;
  private final int rank;
  private long answered;

  Witness(Session session, JobSegment segment, int rank) {
    this.session = session;
    this.segment = segment;
    this.rank = rank;
  }

  @Override
  public void run() {
    Question question = segment.question();
    if (question.number() == answered) {
      return;
    }
    answered = question.number();
    long mark = Question.MOVING;
    if (question.wantsWhereabouts() || session.endpoint().mayHaveSleepers()) {
      Inspection inspection = session.endpoint().inspect(question.wantsWhereabouts());
      mark = mark(inspection);
      if (question.wantsWhereabouts()) {
        tell(inspection);
      }
    }
    segment.answer(rank, question, mark);
  }

  private long mark(Inspection inspection) {
    if (inspection.sleepers().isEmpty() || session.mayHearFromOutside()) {
      return Question.MOVING;
    }
    long others =
        session.level() == ThreadLevel.MULTIPLE ? Bystanders.restingMark(inspection.sleepers()) : 0;
    return others == Bystanders.MAY_ACT ? Question.MOVING : inspection.activity() + others;
  }

  private void tell(Inspection inspection) {
    List<Whereabouts.Wait> waits =
        inspection.sleepers().stream()
            .map(
                sleeper ->
                    new Whereabouts.Wait(
                        CallSite.of(sleeper.thread().getStackTrace()),
                        sleeper.needs().stream().limit(WANTS_PER_WAIT).map(Witness::want).toList()))
            .toList();
    List<Whereabouts.Held> held =
        inspection.held().stream()
            .map(
                message ->
                    new Whereabouts.Held(
                        message.context(),
                        message.processId(),
                        message.tag(),
                        Contexts.isCollective(message.context())
                            ? Signature.describe(message.stamp())
                            : ""))
            .toList();
    try {
      new Whereabouts(waits, held, CallSite.placeOf(session.mainThread().getStackTrace()))
          .write(segment.directory(), rank);
    } catch (IOException unwritable) {
      // The launcher reports this rank as one that gave no answer.
    }
  }

  private static Whereabouts.Want want(Need need) {
    Channel channel = need.channel();
    int process =
        need.peer() == Channel.ANY ? Whereabouts.ANY : channel.link(need.peer()).processId();
    Whereabouts.Verb verb = need.verb();
    String what = need.collective();
    if (verb != Whereabouts.Verb.UNLOCK && channel.owner() instanceof Messenger messenger) {
      Role role = messenger.communicator().role();
      if (role != Role.COMMUNICATOR) {
        what =
            role == Role.WINDOW && verb != Whereabouts.Verb.JOIN
                ? WindowProtocol.awaitedDeed(need.tag())
                : "make the same call";
        verb = Whereabouts.Verb.ACT;
      }
    }
    return new Whereabouts.Want(
        verb, channel.context(), channel.title(), need.peer(), process, need.tag(), what);
  }
}
