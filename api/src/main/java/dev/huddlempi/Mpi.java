package dev.huddlempi;

import dev.huddlempi.collectives.Team;
import dev.huddlempi.launcher.platform.OperatingSystem;
import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.runtime.bootstrap.LaunchedFunction;
import dev.huddlempi.runtime.bootstrap.RankRuntime;
import dev.huddlempi.runtime.communicator.ProcessState;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Scheduling;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts and ends a rank's part in a job, and holds what belongs to no communicator. */
public final class Mpi {
  public static final int ANY_SOURCE = -1;
  public static final int ANY_TAG = Channel.ANY;

  /** A peer that is nobody: sends to it and receives from it complete at once. */
  public static final int PROC_NULL = Team.PROC_NULL;

  /** What the root of a collective on an intercommunicator passes as the root. */
  public static final int ROOT = Team.ROOT;

  /** The body of a program, run by every rank. */
  @FunctionalInterface
  public interface Program<X extends Exception> {
    void run(Comm world) throws X;
  }

  /** What each rank of {@link #launch} computes. */
  @FunctionalInterface
  public interface RankFunction<T extends @Nullable Object> extends java.io.Serializable {
    T apply(Comm world) throws Exception;
  }

  private Mpi() {}

  /** Calls {@link #init}, the program, and, unless it throws, {@link #finish}. */
  public static <X extends Exception> void run(Program<X> program) throws X {
    program.run(init());
    finish(RankRuntime.running());
  }

  /** A method of its own, which a trace records as the program's Finalize. */
  private static void finish(RankRuntime runtime) {
    runtime.finish();
  }

  /**
   * Like {@link #run}, for a program in which rank 0 gives tasks to the others: see {@link
   * Comm#pool}.
   */
  public static <X extends Exception> void pool(TaskPool.Program<X> program) throws X {
    Mpi.<X>run(world -> world.pool(program));
  }

  /**
   * Runs a function on a new job, from a JVM that is no rank, and returns the ranks' results in
   * rank order. The function is copied to the ranks with all that it captures. Static fields are
   * not. The ranks print to {@code System.out} and {@code System.err}, and have no input.
   *
   * @throws MpiException if the job fails, with a rank's exception as its cause, or with the report
   *     of a deadlock. An interrupt ends the job in the same way, and stays set.
   */
  @SuppressWarnings("unchecked") // The function's type says what it returns.
  public static <T extends @Nullable Object> List<T> launch(int ranks, RankFunction<T> function) {
    return (List<T>) LaunchedFunction.run(ranks, function);
  }

  /** Joins the job at {@link ThreadLevel#MULTIPLE}, and returns the communicator of its ranks. */
  public static Comm init() {
    return init(ThreadLevel.MULTIPLE);
  }

  /**
   * Joins the job. A rank may do so again after {@link #finish}.
   *
   * <p>In a JVM that was started with plain {@code java}, it starts a job of {@code -Dhuddle.np}
   * ranks, each of which runs {@code main} from its beginning, and exits with that job's status.
   */
  public static Comm init(ThreadLevel level) {
    RankRuntime.launchUnlessRank(null, false);
    Comm world = PredefinedComms.init(level).world;
    if (Scheduling.ON) {
      Scheduling.scheduler().initialized();
    }
    return world;
  }

  /** MPI's Finalize: returns once every rank has called it or has ended. */
  public static void finish() {
    RankRuntime.running().finishUnlessDeadlocked();
  }

  /** Whether this rank is between {@link #init} and {@link #finish}. */
  public static boolean isRunning() {
    RankRuntime runtime = RankRuntime.current();
    return runtime != null && runtime.process.running;
  }

  public static Comm world() {
    return PredefinedComms.get().world;
  }

  /** The communicator of this rank alone. */
  public static Comm self() {
    return PredefinedComms.get().self;
  }

  /** The group that spawned this job; empty if none did, or once it is closed or disconnected. */
  public static Optional<Intercomm> parent() {
    return Optional.ofNullable(PredefinedComms.get().parent)
        .filter(group -> !group.state.isFreed());
  }

  public static ThreadLevel threadLevel() {
    return ThreadLevel.values()[process().threadLevel];
  }

  /** Whether this is the thread that called {@link #init}. */
  public static boolean isMainThread() {
    return process().mainThread == Thread.currentThread();
  }

  /** Ends every rank, and gives the job the code as its exit status. It does not return. */
  public static void abort(int code) {
    JobFailure.abort(code, JobFailure.describe("ends the job with code " + code + "."));
  }

  /** Seconds since some moment in the past, which is the same for all ranks on a host. */
  public static double wtime() {
    // The JVM passes on the system's monotonic clock as it is, so all processes share its origin.
    return Scheduling.nanoTime() * wtick();
  }

  /**
   * Names a part of the program for the profile of {@code --trace}, from here until the result is
   * closed. Regions may nest. In a run that is not traced, this does nothing.
   */
  public static ProfileRegion region(String name) {
    return ProfileRegion.begin(name);
  }

  /** The unit in which {@link #wtime} counts, in seconds. */
  public static double wtick() {
    return 1e-9;
  }

  public static String processorName() {
    return OperatingSystem.hostName();
  }

  /** MPI_APPNUM: which of the job's programs this rank runs, from 0. */
  public static int appNumber() {
    return RankProcess.current().map(RankProcess::appNumber).orElse(0);
  }

  /**
   * MPI's Alloc_mem: a zeroed direct buffer in native order, which a {@link Window} can open to
   * other ranks at full speed. It is freed once the program drops it. Before Init, or without room
   * in shared memory, it is an ordinary direct buffer.
   */
  public static ByteBuffer allocate(int bytes) {
    ErrorKind.SIZE.checkNotNegative("a size", bytes);
    ByteBuffer shared = isRunning() ? process().heap().allocate(bytes, false) : null;
    return shared != null
        ? shared
        : ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  /** Lets buffered sends hold this many bytes at a time. Huddle provides the memory. */
  public static void attachBuffer(long bytes) {
    process().bufferedSends.attach(bytes);
  }

  /** Waits until all buffered messages have left, and returns the size that was attached. */
  public static long detachBuffer() {
    return process().bufferedSends.detach();
  }

  private static ProcessState process() {
    return RankRuntime.running().process;
  }
}
