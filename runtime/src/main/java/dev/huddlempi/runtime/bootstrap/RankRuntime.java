package dev.huddlempi.runtime.bootstrap;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.SelfLaunch;
import dev.huddlempi.launcher.jvm.Convention;
import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Leaks;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.Contexts;
import dev.huddlempi.runtime.communicator.FinalizeBarrier;
import dev.huddlempi.runtime.communicator.ProcessState;
import dev.huddlempi.runtime.deadlock.DeadlockProbe;
import dev.huddlempi.runtime.dynamic.Connections;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.segment.RankState;
import dev.huddlempi.transport.shm.SharedMemoryFabric;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.Network;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** This JVM as a rank: Init, Finalize and the exit. There is one, made by the first Init. */
public final class RankRuntime {
  /** Turns off the fast paths of shared memory, so that tests can compare them with messages. */
  private static final String MESSAGES_ONLY_PROPERTY = "huddle.messagesOnly";

  private static final int THREAD_MULTIPLE = 3;

  private static volatile @Nullable RankRuntime current;

  public final ProcessState process;
  public final CommunicatorState world;
  public final CommunicatorState self;

  private final RankProcess rank;
  private final FinalizeBarrier barrier;

  /** Null unless the launcher of a native MPI has started this rank. */
  private final @Nullable Network network;

  private @Nullable DeadlockProbe probe;
  private volatile @Nullable Connections connections;
  private @Nullable Listener listener;
  private boolean underTest;

  /** Init has been called for a test, which may call it once more itself. */
  private boolean testMayInit;

  /** All ranks have passed Finalize, and none calls Init before this one is told to. */
  private boolean betweenTests;

  /** What the API has to do for MPI_COMM_WORLD and MPI_COMM_SELF. */
  public interface Listener {
    void beforeFinalize();

    /** Undoes what a test has set on the two communicators. */
    void reset();
  }

  private RankRuntime(RankProcess rank) {
    this.rank = rank;
    network =
        rank.directory().isPresent()
            ? null
            : ServiceLoader.load(Network.class).findFirst().orElseThrow();
    Fabric fabric =
        network != null
            ? network.fabric()
            : SharedMemoryFabric.connect(
                rank.segment(),
                rank.rank(),
                !Boolean.getBoolean(MESSAGES_ONLY_PROPERTY) && !Scheduling.ON);
    process =
        new ProcessState(
            Scheduling.ON ? Scheduling.scheduler().wrap(fabric) : fabric, rank.directory());
    int[] alone = {process.processId};
    world = new CommunicatorState(process, Contexts.WORLD, process.world, process.world);
    self = new CommunicatorState(process, Contexts.SELF, alone, alone);
    barrier =
        new FinalizeBarrier(
            new Channel(process.endpoint, Contexts.FINALIZE, process.world, rank.rank(), world),
            WaitReport.FINALIZE);
    if (network == null) {
      probe = new DeadlockProbe(process, rank.segment(), rank.rank());
      process.endpoint.onTick(probe);
    }
    rank.atExit(
        new Thread("huddle-exit") {
          @Override
          public void run() {
            exit();
          }
        });
  }

  /** In a JVM that is not a rank, runs the program as a job, and exits with that job's status. */
  public static void launchUnlessRank(String @Nullable [] initArguments, boolean asMpj) {
    if (RankProcess.current().isEmpty()) {
      try {
        SelfLaunch.run(
            asMpj ? Convention.MPJ : Convention.STANDARD,
            initArguments == null ? List.of() : Arrays.asList(initArguments));
      } catch (LaunchException e) {
        throw ErrorKind.OTHER.error("cannot start a job: " + e.getMessage() + ".");
      }
    }
  }

  /** MPI's Init. */
  public static synchronized RankRuntime start(int threadLevel) {
    RankRuntime runtime = current;
    if (runtime == null) {
      runtime = new RankRuntime(RankProcess.current().orElseThrow());
      current = runtime;
    } else if (runtime.process.running && !runtime.testMayInit) {
      throw ErrorKind.OTHER.error(
          "comes while MPI is already initialized. Call it once, at the start.");
    } else if (!runtime.process.running && !runtime.betweenTests) {
      // A message that was unmatched at the last Finalize may have come from a peer's next Init.
      runtime.process.unmatchedCollectives.waive();
    }
    runtime.testMayInit = false;
    runtime.betweenTests = false;
    runtime.process.threadLevel = threadLevel;
    runtime.process.mainThread = Thread.currentThread();
    runtime.setState(RankState.RUNNING);
    return runtime;
  }

  /** Null before the first Init. */
  public static @Nullable RankRuntime current() {
    return current;
  }

  /** Throws unless the rank is between Init and Finalize. */
  public static RankRuntime running() {
    RankRuntime runtime = current;
    if (runtime == null) {
      throw ErrorKind.OTHER.error("comes before MPI is initialized.");
    }
    runtime.process.checkRunning();
    return runtime;
  }

  public void setListener(Listener api) {
    listener = api;
  }

  private void setState(RankState state) {
    process.running = state != RankState.FINALIZED;
    if (network != null) {
      network.setState(state);
    } else {
      rank.segment().setState(rank.rank(), state);
    }
  }

  /** MPI's Finalize. */
  public void finish() {
    requireNonNull(listener).beforeFinalize();
    barrier.run();
    process.unmatchedCollectives.record(world);
    if (Checking.ON) {
      if (underTest) {
        // Finalize follows each test and each @BeforeAll, whose handles later tests may use.
        Leaks.forgetHandles();
      }
      UnfinishedWorkCheck.run(process.endpoint);
      // No rank may call Init again, and send, while another still checks.
      barrier.run();
    }
    if (connections != null) {
      connections.ports().clear();
      // Other jobs take no part in the barrier, and may have yet to get their messages.
      process.endpoint.flushSends();
    }
    process.bufferedSends.forget();
    setState(RankState.FINALIZED);
    world.throwIfCopyFailed();
  }

  /** Never throws for a deadlock: from a finally block, that would hide the program's exception. */
  public void finishUnlessDeadlocked() {
    process.closingCalls.tryRun(
        new Runnable() {
          @Override
          public void run() {
            finish();
          }
        });
  }

  private void exit() {
    if (process.running) {
      setState(RankState.LEAVING);
    }
    if (network == null) {
      rank.segment().markGone(rank.rank());
    }
    process.endpoint.prepareExit(process.running);
    if (Scheduling.ON) {
      Scheduling.scheduler().exit();
    }
  }

  /** Made on demand, since most ranks never reach another job. */
  public synchronized Connections connections() {
    if (probe == null) {
      throw ErrorKind.UNSUPPORTED_OPERATION.error(
          "reaches other jobs, which needs all ranks on one host, under huddle run.");
    }
    if (Scheduling.ON) {
      Scheduling.scheduler().refuse("starts or reaches another job");
    }
    if (connections == null) {
      connections = new Connections(process, rank.segment().directory(), rank.rank());
      probe.watch(connections);
    }
    return connections;
  }

  /** Whether this rank runs JUnit tests, each of which begins with an Init. */
  public boolean isUnderTest() {
    return underTest;
  }

  /** Follows an Init that was made for a test. */
  public void beginTest() {
    underTest = true;
    testMayInit = true;
    process.threadLevel = THREAD_MULTIPLE;
  }

  /**
   * Finalizes unless the test has, and returns whether this rank can be used for another test. No
   * rank may begin that test before all have returned.
   */
  public boolean endTest() {
    if (process.running) {
      finish();
    }
    betweenTests = true;
    process.lowestTag = 0;
    process.allowsSpareRoom = false;
    requireNonNull(listener).reset();
    return process.endpoint.isIdle()
        && !process.unmatchedCollectives.isWaived()
        && connections == null;
  }
}
