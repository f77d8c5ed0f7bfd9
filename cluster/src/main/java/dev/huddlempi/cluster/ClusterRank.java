package dev.huddlempi.cluster;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.ExternalRankCommand;
import dev.huddlempi.launcher.rank.RankLifecycle;
import dev.huddlempi.launcher.rank.RankMain;
import dev.huddlempi.transport.segment.RankState;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.Link;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The main class of {@code huddle rank}. It joins the native job before the program starts. */
public final class ClusterRank implements RankLifecycle {
  /** Time for the cluster's launcher to forward an error report, which MPI_Abort may cut off. */
  private static final long ABORT_DELAY_NANOS = 200_000_000;

  private static final long WARNING_DELAY_SECONDS = 5;

  private static volatile @Nullable ClusterRank current;

  private final NativeJob job;
  private final PacketExchange exchange;
  private final HostHeap heap;
  private final List<Runnable> hooks = new CopyOnWriteArrayList<>();
  private volatile RankState state = RankState.STARTING;
  private volatile boolean leaving;

  private ClusterRank(NativeJob job) {
    this.job = job;
    exchange = new PacketExchange(job.self().rank(), job.members().size());
    heap = new HostHeap(job.self());
    Runtime.getRuntime().addShutdownHook(new Thread(heap::close, "huddle-heap"));
    Runtime.getRuntime().addShutdownHook(new Thread(this::onShutdown, "huddle-exit"));
  }

  public static void main(String[] args) {
    ExternalRankCommand.Start start = ExternalRankCommand.read(args);
    try {
      NativeJob job = NativeJob.join(MpiLibrary.load(start.library()));
      ClusterRank site = new ClusterRank(job);
      current = site;
      RankMain.runInExternalJob(site.rank(), site, start.words(site.rank(), job.members().size()));
    } catch (LaunchException e) {
      System.err.println("huddle: " + e.getMessage());
      Runtime.getRuntime().halt(1);
    }
  }

  static ClusterRank current() {
    return Objects.requireNonNull(current);
  }

  Fabric fabric() {
    List<Link> links =
        job.members().stream().<Link>map(peer -> new NativeLink(exchange, peer)).toList();
    return new Fabric(
        rank(),
        links,
        null,
        new PollingDoorbell(exchange),
        new PollingDoorbell(exchange),
        heap,
        null,
        () -> false,
        0);
  }

  void setState(RankState reached) {
    state = reached;
  }

  private int rank() {
    return job.self().rank();
  }

  @Override
  public void atExit(Thread hook) {
    hooks.add(hook);
  }

  /** Ends every rank. */
  @Override
  public void halt(int status) {
    try {
      heap.close();
      Thread.interrupted();
      LockSupport.parkNanos(ABORT_DELAY_NANOS);
      // The lock keeps native calls serialized. A rank that is leaving may hold it for good, so it
      // just exits, which also ends the job.
      if (!leaving) {
        synchronized (exchange) {
          job.abort(status);
        }
      }
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  /** A hook cannot learn the exit status, so an exit before Finalize is a failure, as in C. */
  private void onShutdown() {
    if (state == RankState.FINALIZED || isNormalShutdown()) {
      hooks.forEach(Runnable::run);
      leave();
    }
  }

  /**
   * Whether the JVM shuts down because its last thread has ended. Looking for a call of {@code
   * System.exit} instead would miss one on a virtual thread, whose stack is not listed.
   */
  private static boolean isNormalShutdown() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(
            frame ->
                frame.getClassName().equals("java.lang.Shutdown")
                    && frame.getMethodName().equals("shutdown"));
  }

  /** Waits for all ranks to call this. If a JVM exits without it, the launcher aborts the job. */
  private void leave() {
    leaving = true;
    if (state != RankState.FINALIZED) {
      CompletableFuture.delayedExecutor(WARNING_DELAY_SECONDS, TimeUnit.SECONDS)
          .execute(this::warnOfMissingFinalize);
    }
    exchange.close();
    job.finish();
  }

  private void warnOfMissingFinalize() {
    System.err.println(
        "huddle: rank "
            + rank()
            + " has ended without Finalize, and other ranks still run. If one waits for it, the job will not end.");
  }
}
