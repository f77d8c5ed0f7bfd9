package dev.huddlempi.transport.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.FlowControl;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import dev.huddlempi.transport.spi.Link;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelTest {
  @TempDir Path directory;

  private static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  /** With 100 ranks the rings are the smallest there are. */
  @ParameterizedTest
  @ValueSource(ints = {2, 100})
  void aStartedSendArrivesThoughItsSenderNeverCallsAgain(int ranks) throws IOException {
    try (ThreadJob job = new ThreadJob(directory, ranks, 2)) {
      for (int bytes :
          new int[] {0, 1, 32, 33, 464, 465, 16_336, 16_337, 131_072, 131_073, 5_000_001}) {
        byte[] sent = randomBytes(bytes);
        byte[] received = new byte[bytes];
        job.rank(0).startSend(Regions.of(sent), 1, 5, 9, false, false);
        assertThat(job.rank(1).receive(Regions.of(received), 0, 5, ThreadJob.ENVELOPE))
            .isEqualTo(new ThreadJob.Envelope(0, 5, bytes, 9));
        assertThat(received).isEqualTo(sent);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 100})
  void eagerSendsCompleteWhileTheReceiverIsAway(int ranks) throws IOException {
    try (ThreadJob job = new ThreadJob(directory, ranks, 2)) {
      byte[] sent = randomBytes(Link.EAGER_BYTES);
      for (int tag = 0; tag < 7; tag++) {
        job.rank(0).send(Regions.of(sent), 1, tag, 0, false);
      }
      for (int tag = 6; tag >= 0; tag--) {
        byte[] received = new byte[sent.length];
        job.rank(1).receive(Regions.of(received), 0, tag, ThreadJob.ENVELOPE);
        assertThat(received).isEqualTo(sent);
      }
    }
  }

  @Test
  void pastItsCreditASendWaitsButItsEnvelopeStillMatches() throws IOException {
    try (ThreadJob job = new ThreadJob(directory, 100, 2)) {
      List<Send> sends = new ArrayList<>();
      int messages = (int) (2 * FlowControl.initialCredit(100) / 1000);
      for (int tag = 0; tag < messages; tag++) {
        sends.add(job.rank(0).startSend(Regions.of(randomBytes(1000)), 1, tag, 0, false, false));
      }
      byte[] received = new byte[1000];
      job.rank(1).receive(Regions.of(received), 0, messages - 1, ThreadJob.ENVELOPE);
      assertThat(received).isEqualTo(randomBytes(1000));
      assertThat(sends.get(0).isMet()).isTrue();
      assertThat(sends.get(messages - 2).isMet()).isFalse();

      for (int tag = 0; tag < messages - 1; tag++) {
        assertThat(
                job.rank(1).receive(Regions.of(received), 0, Channel.ANY, ThreadJob.ENVELOPE).tag())
            .isEqualTo(tag);
      }
      job.rank(0).endpoint().await(sends.get(messages - 2));
      job.rank(0).send(Regions.of(received), 1, 0, 0, false);
    }
  }

  @Test
  void creditCountsTheBytesOfShortMessagesAndNotTheirEnvelopes() throws IOException {
    try (ThreadJob job = new ThreadJob(directory, 100, 2)) {
      int messages = (int) (FlowControl.initialCredit(100) / 2 / Integer.BYTES);
      for (int i = 0; i < messages; i++) {
        Send send = job.rank(0).startSend(Regions.of(new int[] {i}), 1, 0, 0, false, false);
        assertThat(send.isMet()).as("send %d", i).isTrue();
        job.rank(1).endpoint().test(WaitCondition.NEVER);
      }
      int[] received = new int[1];
      for (int i = 0; i < messages; i++) {
        job.rank(1).receive(Regions.of(received), 0, 0, ThreadJob.ENVELOPE);
        assertThat(received[0]).isEqualTo(i);
      }
    }
  }

  /** One-line records are claimed apart from the others, and both kinds meet the ring's end. */
  @ParameterizedTest
  @ValueSource(ints = {2, 100})
  void shortAndLongerMessagesKeepTheirOrderOverManyLaps(int ranks) throws IOException {
    Random random = new Random(7);
    try (ThreadJob job = new ThreadJob(directory, ranks, 2)) {
      for (int burst = 0; burst < 150; burst++) {
        int[] sizes = random.ints(random.nextInt(100), 0, burst % 3 == 0 ? 450 : 33).toArray();
        for (int bytes : sizes) {
          job.rank(0).startSend(Regions.of(randomBytes(bytes)), 1, burst, bytes, false, false);
        }
        for (int bytes : sizes) {
          byte[] received = new byte[bytes];
          // Its helper would send what a full ring has held back, but only at its next tick.
          job.rank(0).endpoint().test(WaitCondition.NEVER);
          assertThat(job.rank(1).receive(Regions.of(received), 0, Channel.ANY, ThreadJob.ENVELOPE))
              .isEqualTo(new ThreadJob.Envelope(0, burst, bytes, bytes));
          assertThat(received).isEqualTo(randomBytes(bytes));
        }
      }
    }
  }

  @Test
  void chunksThatPassFromRankToRankCarryOneMessageAtATime() throws IOException {
    Random random = new Random(11);
    try (ThreadJob job = new ThreadJob(directory, 3, 3)) {
      for (int round = 0; round < 40; round++) {
        int[][] messages = new int[6][];
        for (int i = 0; i < messages.length; i++) {
          int[] route = {random.nextInt(3), random.nextInt(3), 20_000 + random.nextInt(900_000)};
          messages[i] = route;
          job.rank(route[0])
              .startSend(Regions.of(randomBytes(route[2])), route[1], i, 0, false, false);
        }
        for (int i = messages.length - 1; i >= 0; i--) {
          byte[] received = new byte[messages[i][2]];
          job.rank(messages[i][1])
              .receive(Regions.of(received), messages[i][0], i, ThreadJob.ENVELOPE);
          assertThat(Arrays.mismatch(received, randomBytes(received.length))).isEqualTo(-1);
        }
      }
    }
  }

  @Test
  void aLongerMessageFillsItsRoomAndNoMore() throws IOException {
    try (ThreadJob job = new ThreadJob(directory, 2, 2)) {
      byte[] sent = randomBytes(300_000);
      byte[] received = new byte[50_010];
      job.rank(0).startSend(Regions.of(sent), 1, 0, 0, false, false);
      assertThat(
              job.rank(1)
                  .receive(Regions.of(received).slice(0, 50_000), 0, 0, ThreadJob.ENVELOPE)
                  .bytes())
          .isEqualTo(300_000);
      assertThat(received).isEqualTo(Arrays.copyOf(Arrays.copyOf(sent, 50_000), 50_010));
    }
  }

  @Test
  void aReceiveAtOnceOvertakesNeitherAPostedReceiveNorAHeldMessage() throws IOException {
    try (ThreadJob job = new ThreadJob(directory, 2, 2)) {
      Region room = Regions.allocate(8);
      Channel receiver = job.rank(1);
      Receive first = receiver.startReceive(room, 0, Channel.ANY);
      for (int tag = 1; tag <= 3; tag++) {
        assertThat(job.rank(0).trySend(null, 0, 0, 1, tag, 0)).isTrue();
      }
      assertThat(receiver.tryReceive(null, 0, 0, 0, 1, false, ThreadJob.ENVELOPE)).isNull();
      assertThat(receiver.probe(0, 3, true, false)).isNotNull();
      job.rank(0).trySend(null, 0, 0, 1, 4, 0);

      assertThat(first.outcome(ThreadJob.ENVELOPE).tag()).isEqualTo(1);
      assertThat(receiver.tryReceive(null, 0, 0, 0, Channel.ANY, false, ThreadJob.ENVELOPE).tag())
          .isEqualTo(2);
      assertThat(receiver.receive(room, 0, Channel.ANY, ThreadJob.ENVELOPE).tag()).isEqualTo(3);
    }
  }

  @Test
  void aWildcardKeepsEachSendersOrderAndLeavesAnEarlierReceiveItsMessage() throws IOException {
    try (ThreadJob job = new ThreadJob(directory, 3, 3)) {
      Region room = Regions.allocate(8);
      Receive earlier = job.rank(0).startReceive(room, 2, 7);
      for (int tag = 7; tag < 10; tag++) {
        job.rank(1).send(Regions.EMPTY, 0, tag, tag, false);
        job.rank(2).send(Regions.EMPTY, 0, tag, tag, false);
      }
      List<ThreadJob.Envelope> received = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        received.add(job.rank(0).receive(room, Channel.ANY, Channel.ANY, ThreadJob.ENVELOPE));
      }
      assertThat(earlier.outcome(ThreadJob.ENVELOPE)).isEqualTo(new ThreadJob.Envelope(2, 7, 0, 7));
      assertThat(received.stream().filter(e -> e.source() == 1).map(ThreadJob.Envelope::tag))
          .containsExactly(7, 8, 9);
      assertThat(received.stream().filter(e -> e.source() == 2).map(ThreadJob.Envelope::tag))
          .containsExactly(8, 9);
    }
  }

  @Test
  void aCancelledSendIsNeverReceived() throws IOException {
    try (ThreadJob job = new ThreadJob(directory, 2, 2)) {
      Send send = job.rank(0).startSend(Regions.of(new byte[8]), 1, 1, 0, true, false);
      assertThat(job.rank(1).probe(0, 1, true, false)).isNotNull();
      job.rank(0).endpoint().cancel(send);
      job.rank(0).endpoint().await(send);
      assertThat(send.wasCancelled()).isTrue();
      assertThat(job.rank(1).probe(0, 1, false, false)).isNull();
    }
  }

  @Test
  void anInterruptedSleeperWaitsOnAndKeepsItsFlag() throws Exception {
    try (ThreadJob job = new ThreadJob(directory, 2, 2)) {
      int[] received = new int[1];
      FutureTask<Boolean> receiving =
          new FutureTask<>(
              () -> {
                job.rank(1).receive(Regions.of(received), 0, 3, ThreadJob.ENVELOPE);
                return Thread.currentThread().isInterrupted();
              });
      Thread thread = new Thread(receiving);
      thread.start();
      Endpoint endpoint = job.rank(1).endpoint();
      while (endpoint.snapshot(false).waits().isEmpty()) {
        Thread.sleep(1);
      }
      thread.interrupt();
      assertThat(endpoint.snapshot(true).waits().get(0).needs())
          .containsExactly(new WaitDependency(AwaitedAction.SEND, job.rank(1), 0, 3, ""));
      job.rank(0).send(Regions.of(new int[] {42}), 1, 3, 0, false);
      assertThat(receiving.get()).isTrue();
      assertThat(received).containsExactly(42);
    }
  }
}
