package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.MismatchException;
import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * A group of ranks, and a space in which their messages cannot meet anyone else's. It is a {@link
 * Comm}, whose ranks talk to each other, or an {@link Intercomm}, whose ranks talk to another
 * group.
 */
public abstract class Communicator extends PointToPoint implements AutoCloseable {
  private final Session session;
  private final long context;
  private final Group group;
  private final Group peers;
  private final Channel channel;
  private final Messenger messenger;
  private final Team team;
  private final Attributes attributes = new Attributes();
  private final Map<Partitioning.Route, Integer> routeUses = new HashMap<>();
  private volatile ErrorHandler errorHandler = ErrorHandler.THROW;
  private volatile String name = "";
  private volatile Info info = Info.EMPTY;
  private String kind = "a communicator";
  private Role role = Role.COMMUNICATOR;
  private boolean freed;

  /** The handle that the program holds. It never sees the tags and collectives of the last two. */
  enum Role {
    COMMUNICATOR(ErrorClass.COMM),
    WINDOW(ErrorClass.WIN),
    FILE(ErrorClass.FILE);

    private final ErrorClass whenFreed;

    Role(ErrorClass whenFreed) {
      this.whenFreed = whenFreed;
    }
  }

  Communicator(Session session, long context, Group group, Group peers) {
    this.session = session;
    this.context = context;
    this.group = group;
    this.peers = peers;
    messenger = new Messenger(this, session, context, peers, group.indexOf(session.processId()));
    channel = messenger.channel();
    Channel collective = channelIn(context + Contexts.COLLECTIVES);
    team =
        group.equals(peers)
            ? Team.intra(collective, session.boards())
            : Team.inter(collective, group.size());
  }

  public final int rank() {
    return channel.rank();
  }

  /** The number of ranks in this rank's own group. */
  public final int size() {
    return group.size();
  }

  public final Group group() {
    return group;
  }

  /** The collectives that start and return at once. Several may be under way together. */
  public final Collectives<Request> nonblocking() {
    return new CollectiveView<>(this, team, Form::nonblocking);
  }

  /** The collectives that are planned once and started many times. */
  public final Collectives<Plan> persistent() {
    return new CollectiveView<>(this, team, Form::persistent);
  }

  /** Messages and collectives of objects, by Java serialization. */
  public final ObjectComm objects() {
    return objects(Codec.serialization());
  }

  public final ObjectComm objects(Codec codec) {
    return new ObjectComm(this, codec);
  }

  @Override
  public final Void barrier() {
    if (Checking.ON) {
      return launch(AlgorithmSelector.barrier(team));
    }
    checkOpen();
    try {
      team.barrier();
      return Form.nothing();
    } catch (MismatchException mismatch) {
      throw error(mismatch);
    }
  }

  @Override
  public final Void allreduce(Buf in, Buf out, Op op) {
    if (Checking.ON) {
      return super.allreduce(in, out, op);
    }
    checkOpen();
    // The common call needs no checker object, which keeps it free of allocation.
    Reduction predefined = op.predefinedFor(out.type());
    if (predefined == null
        || in.type() != out.type()
        || in.bytes() != out.bytes()
        || out.bytes() == 0) {
      return in == Buf.IN_PLACE && predefined != null && out.bytes() > 0 && !team.isInter()
          ? allreduce(out, out, op)
          : super.allreduce(in, out, op);
    }
    try {
      team.allreduce(in.region(), writable(out), predefined);
      return Form.nothing();
    } catch (MismatchException mismatch) {
      throw error(mismatch);
    }
  }

  /** Collective: a communicator of the same ranks, with its own space of messages. */
  public abstract Communicator dup();

  /** A {@link #dup} that does not wait for the other ranks. */
  public abstract Pending<? extends Communicator> idup();

  public final Similarity compare(Communicator other) {
    if (other == this) {
      return Similarity.IDENTICAL;
    }
    Similarity worse =
        Collections.max(List.of(group.compare(other.group), peers.compare(other.peers)));
    return worse == Similarity.IDENTICAL ? Similarity.CONGRUENT : worse;
  }

  /** The name by which reports refer to this communicator; empty at first. */
  public final String name() {
    return name;
  }

  public final void setName(String newName) {
    name = newName;
  }

  public final Info info() {
    return info;
  }

  /** Huddle keeps the hints, and acts on none. */
  public final void setInfo(Info hints) {
    info = hints;
  }

  public final Attributes attributes() {
    return attributes;
  }

  public final ErrorHandler errorHandler() {
    return errorHandler;
  }

  /** Communicators made from this one inherit the handler. */
  public final void setErrorHandler(ErrorHandler handler) {
    errorHandler = handler;
  }

  /** MPI's Comm_free. Operations under way still complete. Closing twice does nothing. */
  @Override
  public final void close() {
    if (context == Contexts.WORLD || context == Contexts.SELF) {
      throw error(ErrorClass.COMM, "cannot free " + this + ".");
    }
    if (!freed) {
      attributes.clear();
      freed = true;
      team.close();
      session.contexts().forgetInternal(context);
    }
  }

  /** Collective: closes this communicator once each of its ranks has called this or has ended. */
  public final void disconnect() {
    checkOpen();
    if (context == Contexts.WORLD || context == Contexts.SELF) {
      throw error(ErrorClass.COMM, "cannot disconnect " + this + ".");
    }
    Channel all = everyone().channel();
    int[] members =
        IntStream.range(0, all.size()).map(peer -> all.link(peer).processId()).toArray();
    long own = Contexts.derive(context, Contexts.Purpose.DISCONNECT, 0);
    new Farewell(new Channel(session.endpoint(), own, members, all.rank(), messenger), "disconnect")
        .exchange();
    close();
  }

  @Override
  public final String toString() {
    return name.isEmpty() ? kind + " of " + size() + (size() == 1 ? " rank" : " ranks") : name;
  }

  /** For a communicator that serves another handle, such as "a window". */
  final void describeAs(Role served, String handle) {
    role = served;
    kind = handle;
    session.contexts().markInternal(context);
  }

  final Role role() {
    return role;
  }

  /** Whether it carries Huddle's own messages, for a window or a file. */
  final boolean isInternal() {
    return role != Role.COMMUNICATOR;
  }

  final boolean isWithinJob() {
    return group.union(peers).difference(session.world().group()).size() == 0;
  }

  final boolean isFreed() {
    return freed;
  }

  final boolean isUsable() {
    return !freed && session.isOpen();
  }

  final void checkOpen() {
    if (freed) {
      throw error(role.whenFreed, "was called on " + kind + " that has been freed.");
    }
    if (!session.isOpen()) {
      throw Session.notRunning();
    }
  }

  /** Reports memory that was freed or reshaped while an operation of this rank used it. */
  final void checkCopies() {
    String defect = Region.takeFailedCopy();
    if (defect != null) {
      throw error(
          ErrorClass.BUFFER, "finds that an operation has failed, because it used " + defect);
    }
  }

  /** A buffer's memory, for a call that writes to it. */
  final Region writable(Buf buf) {
    try {
      return buf.writable();
    } catch (MpiException unfit) {
      throw report(unfit);
    }
  }

  /** Shows an error to the handler, and returns it for throwing. */
  final MpiException report(MpiException error) {
    session.audit().waive();
    errorHandler.handle(this, error);
    return error;
  }

  final MpiException error(ErrorClass errorClass, String problem) {
    return report(new MpiException(errorClass, problem));
  }

  final MpiException error(MismatchException mismatch) {
    String problem =
        role == Role.COMMUNICATOR
            ? String.valueOf(mismatch.getMessage())
            : "meets a different call of another rank on "
                + this
                + ". All its ranks must make the same collective calls in the same order.";
    RankProcess.current().ifPresent(process -> process.noteCollectiveMismatch(problem));
    return error(mismatch.isTruncation() ? ErrorClass.TRUNCATE : ErrorClass.NOT_SAME, problem);
  }

  /** The team of all ranks, of both groups if there are two. */
  abstract Team everyone();

  /** Collective: makes a duplicate from a context that all ranks agree on. */
  final <C extends Communicator> C duplicate(LongFunction<C> maker) {
    long[] agreed = {session.contexts().next()};
    Form.blocking(
        this,
        everyone(),
        AlgorithmSelector.bcast(everyone(), Regions.of(agreed), 0),
        BlockCheck.NONE);
    C duplicate = inherit(maker.apply(agreed[0]));
    attributes.copyTo(duplicate.attributes());
    return duplicate;
  }

  final <C extends Communicator> Pending<C> startDuplicate(LongFunction<C> maker) {
    long[] agreed = {session.contexts().next()};
    Attributes atTheCall = new Attributes();
    attributes.copyTo(atTheCall);
    Request request =
        Form.nonblocking(
            this,
            everyone(),
            AlgorithmSelector.bcast(everyone(), Regions.of(agreed), 0),
            BlockCheck.NONE);
    return new Pending<>(
        request,
        status -> {
          C duplicate = inherit(maker.apply(agreed[0]));
          atTheCall.moveTo(duplicate.attributes());
          return duplicate;
        });
  }

  final <C extends Communicator> C inherit(C child) {
    child.setErrorHandler(errorHandler);
    return child;
  }

  /** How often a route has been asked for before. */
  final synchronized int countUse(Partitioning.Route route) {
    return routeUses.merge(route, 1, Integer::sum) - 1;
  }

  /** A channel to the same peers in another context. */
  final Channel channelIn(long otherContext) {
    return new Channel(
        session.endpoint(), otherContext, peers.members(), channel.rank(), messenger);
  }

  final Session session() {
    return session;
  }

  final long context() {
    return context;
  }

  final Group peers() {
    return peers;
  }

  final Channel channel() {
    return channel;
  }

  @Override
  final Messenger messenger() {
    return messenger;
  }

  @Override
  final Communicator communicator() {
    return this;
  }

  @Override
  final Team team() {
    return team;
  }

  @Override
  final Void launch(Collective collective, BlockCheck check) {
    return Form.blocking(this, team, collective, check);
  }

  final Group checkSubgroup(Group members) {
    int strangers = members.difference(group()).size();
    if (strangers > 0) {
      throw error(
          ErrorClass.GROUP,
          "was given a group of which "
              + strangers
              + " of "
              + members.size()
              + " members are not in "
              + this
              + ".");
    }
    return members;
  }
}
