package dev.huddlempi;

import dev.huddlempi.collectives.shm.StagingPool;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.SelfLaunch;
import dev.huddlempi.launcher.jvm.Convention;
import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.launcher.spawn.LeaderAddress;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.segment.RankState;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.SharedHeap;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This process as a rank. It outlives Finalize, since a program may call Init again. */
final class Session {

  private static volatile @Nullable Session current;

  private final Berth berth;
  private final Optional<Path> directory;
  private final int rank;
  private final Endpoint endpoint;
  private final Contexts contexts;
  private final StagingPool boards;
  private final BufferedSends bufferedSends;
  private final Comm world;
  private final Comm self;
  private final Farewell farewell;
  private final Audit audit;
  private final ClosingCalls closingCalls = new ClosingCalls();
  private volatile @Nullable Polls polls;
  private volatile ThreadLevel level = ThreadLevel.SINGLE;
  private volatile Thread mainThread = Thread.currentThread();
  private volatile @Nullable Connections connections;
  private @Nullable Intercomm parent;
  private boolean running;
  private int lowestTag;
  private boolean spareRoom;
  private boolean underTest;
  private boolean initOffered;

  /** Whether all ranks have finished before any starts again. */
  private boolean betweenTests;

  private Session(RankProcess process) {
    berth = Berth.of(process);
    directory = process.directory();
    rank = process.rank();
    Fabric fabric = berth.fabric();

    endpoint = Endpoint.open(fabric);
    audit = new Audit(directory);
    // Even without entries it answers the offers of another job that has some.
    boards = new StagingPool(fabric.boardEntries());
    bufferedSends = new BufferedSends(endpoint);
    int[] everyone = new int[fabric.links().size()];
    for (int i = 0; i < everyone.length; i++) {
      everyone[i] = fabric.links().get(i).processId();
    }
    contexts = new Contexts(everyone[rank]);
    world = new Comm(this, Contexts.WORLD, new Group(everyone));
    self = new Comm(this, Contexts.SELF, new Group(new int[] {everyone[rank]}));
    giveNames();
    farewell =
        new Farewell(
            new Channel(endpoint, Contexts.FAREWELL, everyone, rank, world.messenger()),
            WaitReport.FINALIZE);
    berth.attend(this);
  }

  static synchronized Session start(ThreadLevel level) {
    Session session = current;
    boolean first = session == null;
    if (session == null) {
      session = join();
      current = session;
    } else if (session.running && !session.initOffered) {
      throw new MpiException(
          ErrorClass.OTHER, "comes while MPI is already initialized. Call it once, at the start.");
    } else if (!session.running && !session.betweenTests) {
      // What this rank held at Finalize may have come from a peer's next Init.
      session.audit.waive();
    }
    session.initOffered = false;
    session.betweenTests = false;
    session.level = level;
    session.mainThread = Thread.currentThread();
    session.running = true;
    session.berth.setState(RankState.RUNNING);
    Optional<LeaderAddress> spawner =
        first ? RankProcess.current().orElseThrow().parent() : Optional.empty();
    if (spawner.isPresent()) {
      session.parent = Rendezvous.withParent(session.world, spawner.get());
    }
    return session;
  }

  static void launchUnlessRank(String @Nullable [] passed, Convention convention) {
    if (RankProcess.current().isEmpty()) {
      try {
        SelfLaunch.run(convention, passed == null ? List.of() : Arrays.asList(passed));
      } catch (LaunchException e) {
        throw new MpiException(ErrorClass.OTHER, "cannot start a job: " + e.getMessage() + ".");
      }
    }
  }

  private static Session join() {
    RankProcess process = RankProcess.current().orElseThrow();
    Session session = new Session(process);
    process.atExit(
        new Thread("huddle-exit") {
          @Override
          public void run() {
            session.exit();
          }
        });
    return session;
  }

  static boolean isUnderTest() {
    Session session = current;
    return session != null && session.underTest;
  }

  /** Lets a test call Init, though that has been done for it. */
  void offerInit() {
    underTest = true;
    initOffered = true;
    level = ThreadLevel.MULTIPLE;
  }

  /** Undoes, after Finalize, what a test may have set. */
  void restore() {
    betweenTests = true;
    lowestTag = 0;
    spareRoom = false;
    for (Comm comm : List.of(world, self)) {
      comm.attributes().clear();
      comm.setErrorHandler(ErrorHandler.THROW);
      comm.setInfo(Info.EMPTY);
    }
    giveNames();
  }

  private void giveNames() {
    world.setName("MPI_COMM_WORLD");
    self.setName("MPI_COMM_SELF");
  }

  boolean hasConnections() {
    return connections != null;
  }

  static Session running() {
    Session session = current;
    if (session == null || !session.running) {
      throw notRunning();
    }
    return session;
  }

  static MpiException notRunning() {
    return new MpiException(
        ErrorClass.OTHER,
        current == null ? "comes before MPI is initialized." : "comes after MPI was finalized.");
  }

  static boolean isRunning() {
    Session session = current;
    return session != null && session.running;
  }

  /** This process's identity, or one that no group holds before Init. */
  static int ownProcessId() {
    Session session = current;
    return session == null ? -1 : session.processId();
  }

  static String rankPrefix() {
    Optional<RankProcess> process = RankProcess.current();
    return process.isPresent() ? "rank " + process.get().rank() + ": " : "";
  }

  /** Ends the job, or this JVM if it is part of none. */
  static void fail(int status, String report) {
    Optional<RankProcess> process = RankProcess.current();
    if (process.isPresent()) {
      process.get().fail(status, report);
    }
    System.err.println(report);
    Runtime.getRuntime().halt(status);
  }

  void finish() {
    self.attributes().clear();
    farewell.exchange();
    audit.record(endpoint, world);
    if (Checking.ON) {
      Leftovers.check(this, farewell);
    }
    if (connections != null) {
      connections.ports().clear();
      // Other jobs take no part in the farewell, and may have yet to get their messages.
      endpoint.deliverAll();
    }
    bufferedSends.forget();
    running = false;
    berth.setState(RankState.FINALIZED);
    world.checkCopies();
  }

  private void exit() {
    if (running) {
      berth.setState(RankState.LEAVING);
    }
    berth.markGone();
    endpoint.prepareExit(running);
  }

  synchronized Connections connections() {
    if (connections == null) {
      Path job =
          directory.orElseThrow(
              () ->
                  new MpiException(
                      ErrorClass.UNSUPPORTED_OPERATION,
                      "reaches other jobs, which needs all ranks on one host, under huddle run."));
      connections = new Connections(this, job, rank);
    }
    return connections;
  }

  boolean mayHearFromOutside() {
    return connections != null && connections.mayHearFromOutside();
  }

  Optional<Intercomm> parent() {
    return Optional.ofNullable(parent).filter(parents -> !parents.isFreed());
  }

  boolean isOpen() {
    return running;
  }

  int processId() {
    return contexts.processId();
  }

  Endpoint endpoint() {
    return endpoint;
  }

  Contexts contexts() {
    return contexts;
  }

  StagingPool boards() {
    return boards;
  }

  boolean hasFastPaths() {
    return endpoint.fabric().boardEntries() > 0;
  }

  SharedHeap heap() {
    return endpoint.fabric().heap();
  }

  Polls polls() {
    Polls existing = polls;
    return existing == null ? firstPolls() : existing;
  }

  /** Made on demand, so that a short job loads no class for it. */
  private synchronized Polls firstPolls() {
    Polls only = polls == null ? new Polls(endpoint) : polls;
    polls = only;
    return only;
  }

  ClosingCalls closingCalls() {
    return closingCalls;
  }

  Audit audit() {
    return audit;
  }

  BufferedSends bufferedSends() {
    return bufferedSends;
  }

  Comm world() {
    return world;
  }

  Comm self() {
    return self;
  }

  ThreadLevel level() {
    return level;
  }

  Thread mainThread() {
    return mainThread;
  }

  int lowestTag() {
    return lowestTag;
  }

  void allowNegativeTags() {
    lowestTag = Mpi.ANY_TAG + 1;
  }

  boolean allowsSpareRoom() {
    return spareRoom;
  }

  void allowSpareRoom() {
    spareRoom = true;
  }
}
