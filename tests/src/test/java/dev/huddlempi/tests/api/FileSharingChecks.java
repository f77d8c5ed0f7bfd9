package dev.huddlempi.tests.api;

import static dev.huddlempi.Datatype.BYTE;
import static dev.huddlempi.Datatype.INT;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.TestFiles.scratch;
import static dev.huddlempi.tests.api.TestFiles.stored;
import static dev.huddlempi.tests.api.TestFiles.takeTurns;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.MpiFile;
import dev.huddlempi.MpiFile.Whence;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Ranks and threads that use one file at the same time. */
final class FileSharingChecks {
  private FileSharingChecks() {}

  @Check
  static void sharedWritesOfRanksAndThreadsLoseNothing(Comm comm) throws InterruptedException {
    int each = 50;
    int total = 2 * each * comm.size();
    try (MpiFile file = scratch(comm)) {
      file.setView(0, INT, INT);
      Expect.onThreads(
          2,
          thread ->
              IntStream.range(0, each)
                  .forEach(
                      i -> file.writeShared(Expect.one((comm.rank() * 2 + thread) * each + i))));
      file.seekShared(0, Whence.CURRENT);
      assertThat(file.sharedPosition()).isEqualTo(total);

      file.seekShared(-total, Whence.END);
      int[] seen = new int[total];
      int[] value = new int[1];
      while (file.readShared(Buf.of(value)).count(INT) == 1) {
        seen[value[0]]++;
      }
      comm.allreduce(Buf.IN_PLACE, Buf.of(seen), Op.SUM);
      assertThat(seen).containsOnly(1);
    }
  }

  @Check
  static void orderedCallsGoByRankThroughAViewWithHoles(Comm comm) throws IOException {
    byte[] mine = new byte[comm.rank()];
    Arrays.fill(mine, (byte) comm.rank());
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    for (int rank = 0; rank < comm.size(); rank++) {
      for (int i = 0; i < rank; i++) {
        expected.writeBytes(new byte[] {0, (byte) rank});
      }
    }
    try (MpiFile file = scratch(comm)) {
      file.setView(1, BYTE, BYTE.resized(0, 2));
      file.writeOrdered(Buf.of(mine));
      assertThat(file.sharedPosition()).isEqualTo(expected.size() / 2);
      assertThat(stored(comm)).isEqualTo(expected.toByteArray());

      file.setView(1, BYTE, BYTE.resized(0, 2));
      byte[] back = new byte[mine.length];
      assertThat(file.readOrderedBegin(Buf.of(back)).end().bytes()).isEqualTo(mine.length);
      assertThat(back).isEqualTo(mine);
    }
  }

  @Check
  static void atomicAccessesNeverMix(Comm comm) {
    int pieces = 300;
    try (MpiFile file = scratch(comm)) {
      file.setView(0, INT, INT.resized(0, 8));
      file.setAtomic(true);
      assertThat(file.isAtomic()).isTrue();
      Buf mine = Buf.of(ints(pieces, i -> comm.rank()));
      int[] back = new int[pieces];
      for (int round = 0; round < 30; round++) {
        Status status = round % 10 == 0 ? file.writeAtAll(0, mine) : file.writeAt(0, mine);
        assertThat(status.count(INT)).isEqualTo(pieces);
        file.readAt(0, Buf.of(back));
        assertThat(back).containsOnly(back[0]);
      }
    }
  }

  @Check
  static void aNonblockingCollectiveWaitsForNoOtherRank(Comm comm) {
    try (MpiFile file = scratch(comm)) {
      takeTurns(comm, file, 0, INT);
      if (comm.rank() > 0) {
        Expect.receiveInt(comm, comm.rank() - 1, 0);
      }
      Request write =
          file.nonblocking().writeAll(Buf.of(ints(2, i -> i * comm.size() + comm.rank())));
      assertThat(file.position()).isEqualTo(2);
      if (comm.rank() < comm.size() - 1) {
        comm.send(Expect.one(0), comm.rank() + 1, 0);
      }
      assertThat(write.await().count(INT)).isEqualTo(2);

      file.setView(0, INT, INT);
      int[] all = new int[2 * comm.size()];
      file.nonblocking().read(Buf.of(all)).await();
      assertThat(all).isEqualTo(ints(all.length, i -> i));
    }
  }

  @Check
  static void anInterruptClosesNothingAndStaysSet(Comm comm) {
    Thread.currentThread().interrupt();
    int[] back = new int[4];
    try (MpiFile file = scratch(comm)) {
      takeTurns(comm, file, 0, INT);
      file.preallocate(8);
      file.write(Buf.of(new int[] {1, 2}));
      file.writeAll(Buf.of(new int[] {3, 4}));
      file.sync();
      file.readAt(0, Buf.of(back));
    }
    assertThat(Thread.interrupted()).isTrue();
    assertThat(back).containsExactly(1, 2, 3, 4);
  }
}
