package dev.huddlempi.launcher;

import dev.huddlempi.launcher.Watch.Verdict;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a job. However it ends, none of its processes or files remains. */
public final class Job {
  /** From asking the ranks to end, which runs their shutdown hooks, to killing them. */
  private static final long TERMINATION_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** For the system to remove killed processes. */
  private static final long KILL_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** For the last output of a stopped job, whose reader may have stopped too. */
  private static final long LAST_OUTPUT_MILLIS = 500;

  private final JobSpec spec;
  private final LineSink stdout;
  private final LineSink stderr;
  private final long beganMillis = System.currentTimeMillis();
  private final List<Rank> ranks = new ArrayList<>();
  private final CountDownLatch drained = new CountDownLatch(1);

  private @Nullable JobDirectory directory;
  private @Nullable JobSegment segment;
  private boolean ended;
  private volatile boolean stopped;

  private Job(JobSpec spec) {
    this.spec = spec;
    Object outputLock = new Object();
    stdout = new LineSink(spec.stdout(), outputLock);
    stderr = new LineSink(spec.stderr(), outputLock);
  }

  /** Runs the job, and returns its exit status. An interrupt, or the JVM's shutdown, ends it. */
  public static int run(JobSpec spec) throws LaunchException, InterruptedException {
    checkRanks(spec.ranks());
    Job job = new Job(spec);
    Thread hook =
        new Thread("huddle-stop") {
          @Override
          public void run() {
            job.stop();
          }
        };
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      return ExitStatus.FAILURE;
    }
    try {
      return job.runToEnd();
    } catch (IOException e) {
      if (job.stopped) {
        return ExitStatus.FAILURE;
      }
      throw new LaunchException("cannot run the job", e);
    } finally {
      job.end();
      job.drained.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException shuttingDown) {
        // The hook is running, and has nothing left to do.
      }
    }
  }

  /** Refuses a number of ranks that no job can have. */
  public static void checkRanks(long ranks) throws LaunchException {
    if (ranks < 1 || ranks > SegmentDescriptor.MAX_RANKS) {
      throw new LaunchException(
          "cannot start " + ranks + " ranks: a job has 1 to " + SegmentDescriptor.MAX_RANKS);
    }
  }

  private int runToEnd() throws LaunchException, IOException, InterruptedException {
    Verdict verdict = start().await();
    end();
    for (Rank rank : ranks) {
      rank.drain();
    }
    // Ctrl-C reaches the ranks too, and their deaths are then no news.
    if (!stopped && !verdict.message().isEmpty()) {
      byte[] line = (verdict.message() + System.lineSeparator()).getBytes(Charset.defaultCharset());
      stderr.new Writer().write(line, line.length);
    }
    return verdict.status();
  }

  private synchronized Watch start() throws LaunchException, IOException, InterruptedException {
    checkNotStopped();
    int size = (int) spec.ranks();
    SegmentDescriptor descriptor = new SegmentDescriptor(size);
    directory = JobDirectory.create(JobDirectory.usualParents(), descriptor.totalBytes());
    directory.createFile(JobSegment.FILE_NAME);
    segment = JobSegment.format(directory.path(), descriptor);
    startRanks(directory, size);
    return new Watch(ranks, segment, directory.roster());
  }

  private void startRanks(JobDirectory directory, int size)
      throws IOException, InterruptedException {
    for (int index = 0; index < spec.programs().size(); index++) {
      Program program = spec.programs().get(index);
      RankCommand command = new RankCommand(program, index, directory);
      for (int i = 0; i < program.ranks(); i++) {
        checkNotStopped();
        ProcessBuilder builder = command.forRank(ranks.size(), size);
        builder.environment().put(RankProcess.PROGRAM_VARIABLE, Integer.toString(index));
        OtherExecutable.substitute(builder, program, directory.path(), ranks.size());
        if (ranks.isEmpty()) {
          builder.redirectInput(spec.stdin());
        }
        Rank rank =
            Rank.start(
                ranks.size(), program, builder, writer(stdout, "stdout"), writer(stderr, "stderr"));
        ranks.add(rank);
        // One JVM tries the options first, so that a mistake in them is shown once.
        if (i == 0 && command.mayBeRefused() && rank.failsToStart(directory.roster())) {
          return;
        }
      }
    }
  }

  /** For the rank that starts next. The tag is Open MPI's, in which 1 stands for the job. */
  private LineSink.Writer writer(LineSink sink, String stream) {
    return sink.new Writer(spec.tagsOutput() ? "[1," + ranks.size() + "]<" + stream + ">: " : "");
  }

  private void checkNotStopped() throws IOException {
    if (stopped) {
      throw new IOException("the launcher is shutting down");
    }
  }

  private void stop() {
    stopped = true;
    end();
    try {
      drained.await(LAST_OUTPUT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void end() {
    if (ended || directory == null) {
      return;
    }
    ended = true;
    if (segment != null) {
      // Takes the place of a first failure, so that ranks do not report each other's end.
      segment.claimFailure(new JobSegment.Failure(0, ExitStatus.FAILURE));
    }
    endRanks();
    Offspring.killMarked(Offspring.mark(directory.path()), beganMillis);
    directory.close();
  }

  /** Signals through the handles, because a {@link Process} would also close unread output. */
  private void endRanks() {
    for (Rank rank : ranks) {
      if (rank.process().isAlive()) {
        Offspring.killDescendants(rank.process().toHandle());
        rank.process().toHandle().destroy();
      }
    }
    awaitRanks(TERMINATION_NANOS);
    for (Rank rank : ranks) {
      if (rank.process().isAlive()) {
        rank.process().toHandle().destroyForcibly();
      }
    }
    awaitRanks(KILL_NANOS);
  }

  private void awaitRanks(long nanos) {
    long deadline = System.nanoTime() + nanos;
    try {
      for (Rank rank : ranks) {
        rank.process().waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
