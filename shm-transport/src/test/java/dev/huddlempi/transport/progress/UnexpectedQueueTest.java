package dev.huddlempi.transport.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.UnexpectedQueue;
import dev.huddlempi.transport.protocol.WaitCondition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Held messages against a plain list, at depths where they are scanned, indexed and packed. */
class UnexpectedQueueTest {
  private static final int PHASE_STEPS = 4 * UnexpectedQueue.LEAST_UNPACKED;
  private static final int RANKS = 3;

  private record Message(ThreadJob.Envelope envelope, byte[] data) {
    boolean matches(int source, int tag) {
      return (source == Channel.ANY || source == envelope.source())
          && (tag == Channel.ANY || tag == envelope.tag());
    }
  }

  @Test
  void aReceiveFindsTheEarliestMatchingMessage(@TempDir Path parent) throws IOException {
    for (int seed = 0; seed < 4; seed++) {
      Path directory = Files.createDirectory(parent.resolve("job" + seed));
      try (ThreadJob job = new ThreadJob(directory, RANKS, RANKS)) {
        play(job, new Random(seed));
      }
    }
  }

  private static void play(ThreadJob job, Random random) {
    List<Message> model = new ArrayList<>();
    for (int step = 0; step < 4 * PHASE_STEPS; step++) {
      boolean filling = step / PHASE_STEPS % 2 == 0;
      if (model.isEmpty() || random.nextInt(10) < (filling ? 9 : 1)) {
        model.add(send(job, random, step));
        continue;
      }
      // Most receives take an early message, so that the later ones stay packed.
      int reach = random.nextInt(500) == 0 ? model.size() : Math.min(20, model.size());
      ThreadJob.Envelope aim = model.get(random.nextInt(reach)).envelope;
      int source = random.nextInt(4) == 0 ? Channel.ANY : aim.source();
      int tag = random.nextInt(4) == 0 ? Channel.ANY : aim.tag();
      Message expected = model.stream().filter(held -> held.matches(source, tag)).findFirst().get();
      model.remove(expected);
      byte[] room = new byte[600];
      assertThat(job.rank(0).receive(Regions.of(room), source, tag, ThreadJob.ENVELOPE))
          .isEqualTo(expected.envelope);
      assertThat(room).isEqualTo(Arrays.copyOf(expected.data, room.length));
    }
  }

  private static Message send(ThreadJob job, Random random, int step) {
    int source = random.nextInt(RANKS);
    int tag = random.nextInt(1000);
    byte[] data = new byte[random.nextInt(random.nextInt(500) == 0 ? 600 : 200)];
    random.nextBytes(data);
    job.rank(source).send(Regions.of(data), 0, tag, step, false);
    job.rank(0).endpoint().test(WaitCondition.NEVER);
    return new Message(new ThreadJob.Envelope(source, tag, data.length, step), data);
  }
}
