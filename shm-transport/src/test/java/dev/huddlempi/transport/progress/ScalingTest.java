package dev.huddlempi.transport.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.UnexpectedQueue;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.Waiter;
import dev.huddlempi.transport.spi.Fabric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The work for one message does not grow with what else is waiting. Work is counted, not timed. */
class ScalingTest {
  private static final int THREADS = 200;

  @TempDir Path directory;

  private static <T> List<FutureTask<T>> blockAll(Endpoint endpoint, List<Callable<T>> calls)
      throws InterruptedException {
    List<FutureTask<T>> tasks = calls.stream().map(FutureTask::new).toList();
    tasks.forEach(task -> new Thread(task).start());
    while (endpoint.snapshot(false).waits().size() < calls.size()) {
      Thread.sleep(1);
    }
    return tasks;
  }

  @Test
  void aMessageConcernsOnlyTheThreadThatWaitsForIt() throws Exception {
    try (ThreadJob job = new ThreadJob(directory, 2, 2)) {
      Endpoint endpoint = job.rank(0).endpoint();
      AtomicLong asked = new AtomicLong();
      List<Callable<Integer>> calls = new ArrayList<>();
      for (int tag = 0; tag < THREADS; tag++) {
        Receive receive = job.rank(0).startReceive(Regions.EMPTY, 1, tag);
        calls.add(
            () -> {
              endpoint.await(counting(receive, asked));
              return receive.outcome(ThreadJob.ENVELOPE).tag();
            });
      }
      List<FutureTask<Integer>> tasks = blockAll(endpoint, calls);
      asked.set(0);
      for (int tag = 0; tag < THREADS; tag++) {
        job.rank(1).send(Regions.EMPTY, 0, tag, 0, true);
        assertThat(tasks.get(tag).get()).isEqualTo(tag);
      }
      assertThat(asked.get()).isLessThan(THREADS);
    }
  }

  /** Counts how often another thread than the waiting one asks about an operation. */
  private static WaitCondition counting(Operation operation, AtomicLong asked) {
    Thread waiting = Thread.currentThread();
    return new WaitCondition() {
      @Override
      public boolean isMet() {
        if (Thread.currentThread() != waiting) {
          asked.incrementAndGet();
        }
        return operation.isMet();
      }

      @Override
      public boolean registerWaiter(Waiter waiter) {
        return operation.registerWaiter(waiter);
      }
    };
  }

  @Test
  void eachBlockedProbeClaimsOneMessage() throws Exception {
    try (ThreadJob job = new ThreadJob(directory, 2, 2)) {
      Callable<Integer> claim =
          () -> job.rank(0).probe(1, Channel.ANY, true, true).outcome(ThreadJob.ENVELOPE).tag();
      List<FutureTask<Integer>> tasks =
          blockAll(job.rank(0).endpoint(), IntStream.range(0, 20).mapToObj(i -> claim).toList());
      List<Integer> tags = new ArrayList<>();
      for (int tag = 0; tag < tasks.size(); tag++) {
        job.rank(1).send(Regions.EMPTY, 0, tag, 0, false);
      }
      for (FutureTask<Integer> task : tasks) {
        tags.add(task.get());
      }
      assertThat(tags).containsExactlyInAnyOrderElementsOf(IntStream.range(0, 20).boxed().toList());
    }
  }

  @Test
  void idleSendersAreNoLongerPolledUntilTheySendAgain() throws IOException {
    try (ThreadJob job = new ThreadJob(directory, 70, 70)) {
      Channel receiver = job.rank(0);
      Fabric fabric = receiver.endpoint().fabric();
      for (int round = 0; round < 3; round++) {
        for (int sender = 1; sender < 70; sender++) {
          job.rank(sender).send(Regions.EMPTY, 0, round, 0, false);
          assertThat(receiver.receive(Regions.EMPTY, Channel.ANY, round, ThreadJob.ENVELOPE))
              .isEqualTo(new ThreadJob.Envelope(sender, round, 0, 0));
        }
        for (int poll = 0; poll < 2000; poll++) {
          receiver.endpoint().enter();
          receiver.endpoint().engine.hasWork();
          receiver.endpoint().leave();
        }
        assertThat(IntStream.range(0, 70).filter(rank -> fabric.activeSenders().next(rank) == rank))
            .hasSizeLessThan(5);
      }
    }
  }

  @Test
  void aFloodOfShortMessagesStaysPackedAndNoSendIsKept() throws IOException {
    try (ThreadJob job = new ThreadJob(directory, 2, 2)) {
      Endpoint receiver = job.rank(0).endpoint();
      int messages = 50_000;
      for (int tag = 0; tag < messages; tag++) {
        assertThat(job.rank(1).startSend(Regions.EMPTY, 0, tag, 0, false, false))
            .isSameAs(Send.SENT);
        receiver.test(WaitCondition.NEVER);
      }
      for (int tag = 0; tag < messages; tag++) {
        assertThat(receiver.engine.unexpected.size())
            .isLessThanOrEqualTo(UnexpectedQueue.LEAST_UNPACKED);
        assertThat(job.rank(0).receive(Regions.EMPTY, 1, Channel.ANY, ThreadJob.ENVELOPE).tag())
            .isEqualTo(tag);
      }
    }
  }
}
