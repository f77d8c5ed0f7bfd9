package dev.huddlempi.simulator.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.simulator.protocol.ControlFile;
import dev.huddlempi.simulator.protocol.Delivery;
import dev.huddlempi.simulator.protocol.Event;
import dev.huddlempi.simulator.protocol.Mode;
import dev.huddlempi.simulator.protocol.Pause;
import dev.huddlempi.simulator.protocol.WakeSockets;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.segment.JobSegment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job in virtual time. Whenever no rank can go on, it hands out the next arrivals of the
 * {@link Network}: the earliest, and all that no answer to that could come before.
 */
public final class SimulatedJob implements JobExtension {
  /** The properties that tell ranks the factor on computing time, and the ranks per node. */
  public static final String CPU_PROPERTY = "huddle.simulatedCpu";

  public static final String CORES_PROPERTY = "huddle.simulatedCores";

  private final Cluster cluster;

  /** The ranks that were waiting for the coordinator when it let go. */
  private final CompletableFuture<List<Integer>> released = new CompletableFuture<>();

  private volatile boolean closed;
  private volatile @Nullable String refusal;

  public SimulatedJob(Cluster cluster) {
    this.cluster = cluster;
  }

  @Override
  public List<Program> prepare(Path directory, List<Program> programs) throws IOException {
    Program program = programs.get(0);
    new Thread(new Loop(directory, program.ranks()), "huddle-coordinator").start();
    return List.of(
        program.withJvmOptions(
            List.of(
                "-D" + Scheduling.PROPERTY + "=TimeScheduler",
                "-D" + CPU_PROPERTY + "=" + cluster.cpu(),
                "-D" + CORES_PROPERTY + "=" + cluster.cores())));
  }

  @Override
  public Optional<String> failure() {
    return Optional.ofNullable(refusal);
  }

  /** A refusal counts even if the ranks have ended before the launcher has looked. */
  @Override
  public JobResult afterEnd(JobResult result) {
    return refusal != null && result.status() == 0
        ? result.withNote(ExitStatus.FAILURE, "huddle: " + refusal)
        : result;
  }

  /** Lets go of the ranks, since only those that wait as in any job can say what for. */
  @Override
  public List<Integer> releaseRanks() {
    close();
    return released.join();
  }

  @Override
  public void close() {
    closed = true;
  }

  private final class Loop implements Runnable {
    private final ControlFile control;
    private final JobSegment segment;
    private final WakeSockets sockets;
    private final Network network;

    /** The sizes of the messages whose envelopes have gone ahead, by sender, receiver and id. */
    private final Map<List<Integer>, Long> unmatchedBytes = new HashMap<>();

    /** Senders that wait for a match. They learn of it at once, sooner than any message. */
    private int awaitedMatches;

    Loop(Path directory, int ranks) throws IOException {
      control = ControlFile.create(directory, ranks);
      segment = JobSegment.open(directory);
      sockets = new WakeSockets(directory, ranks);
      network = new Network(cluster, ranks);
      control.beginRun(Mode.SIMULATED);
    }

    @Override
    public void run() {
      Pause pause = new Pause();
      try (sockets) {
        try {
          while (!closed && refusal == null && step(pause)) {
            control.forEachSleeperWithMail(sockets::wake);
          }
        } finally {
          released.complete(
              IntStream.range(0, control.ranks()).filter(control::isWaiting).boxed().toList());
          // Timing decides from here on, so that the launcher reports a deadlock as in any job.
          control.setMode(Mode.FREE);
        }
      } catch (IOException | RuntimeException e) {
        refusal = "the simulation has failed: " + e;
      }
    }

    /** Returns false once nothing can happen any more. */
    private boolean step(Pause pause) throws IOException {
      boolean quiescent = control.isQuiescent();
      if (control.read(this::onEvent) || quiescent) {
        pause.reset();
        return !quiescent || deliverNext();
      }
      if (pause.isSleeping()) {
        sockets.acceptRanks();
        control.noteRanksWithoutMpi(segment);
      }
      pause.run();
      return true;
    }

    private void onEvent(Event event) {
      int rank = event.rank();
      if (event.type() == Event.Type.REFUSED) {
        refusal =
            "--simulate: rank "
                + rank
                + " cannot run in virtual time, since it "
                + new String(event.bytes(), UTF_8);
        return;
      }
      double time = Double.longBitsToDouble(event.words()[0]);
      switch (event.type()) {
        case DEPARTED ->
            depart(
                rank, event.intAt(1), event.intAt(2), event.words()[3], event.intAt(4) == 1, time);
        case ACCEPTED -> accept(event.intAt(1), rank, event.intAt(2), time);
        case ARRIVED ->
            network.signal(Delivery.Kind.MATCH, rank, event.intAt(1), event.intAt(2), time);
        case AWAITS_TIME -> network.signal(Delivery.Kind.TIME, rank, rank, 0, time);
        default -> throw new IllegalArgumentException(event.type() + " has no time");
      }
    }

    private void depart(int from, int to, int id, long bytes, boolean awaitsMatch, double time) {
      if (awaitsMatch) {
        awaitedMatches++;
        unmatchedBytes.put(List.of(from, to, id), bytes);
      }
      network.send(from, to, id, awaitsMatch ? 0 : bytes, time);
    }

    /** The receiver of an empty message waits for nothing more, and may have ended. */
    private void accept(int from, int to, int id, double time) {
      long bytes = Objects.requireNonNull(unmatchedBytes.remove(List.of(from, to, id)));
      if (bytes == 0) {
        network.signal(Delivery.Kind.MATCH, to, from, id, time);
      } else {
        network.sendPayload(from, to, id, bytes, time);
      }
    }

    private boolean deliverNext() {
      double lookahead = awaitedMatches > 0 ? 0 : cluster.leastLatency();
      double first = Double.POSITIVE_INFINITY;
      int[] delivered = new int[control.ranks()];
      for (double next = network.nextTime();
          Double.isFinite(next) && (next <= first || next < first + lookahead);
          next = network.nextTime()) {
        Network.Arrival arrival = network.advance();
        if (arrival != null && !control.isDone(arrival.rank())) {
          first = Math.min(first, next);
          awaitedMatches -= arrival.delivery().kind() == Delivery.Kind.MATCH ? 1 : 0;
          control.putDelivery(arrival.rank(), delivered[arrival.rank()]++, arrival.delivery());
          if (delivered[arrival.rank()] == ControlFile.DELIVERIES_PER_TURN) {
            break;
          }
        }
      }
      IntStream.range(0, delivered.length)
          .filter(rank -> delivered[rank] > 0)
          .forEach(rank -> control.deliver(rank, delivered[rank]));
      return Double.isFinite(first);
    }
  }
}
