package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Window;
import java.io.File;
import java.nio.IntBuffer;
import java.util.Arrays;

/** The files behind shared memory, in the directory of a job of Huddle's own launcher. */
final class SlabChecks {
  private SlabChecks() {}

  @Check
  static void aSlabLastsAsLongAsAnyViewOfIt(Comm comm) throws InterruptedException {
    int bytes = 300_004;
    IntBuffer view = Mpi.allocate(bytes).asIntBuffer().put(0, 17);
    Window.create(comm, Buf.of(view)).close();
    Window.allocate(comm, bytes + 1, Datatype.BYTE).close();
    awaitReclaiming(bytes + 1);
    assertThat(slabsOf(bytes)).isEqualTo(1);
    assertThat(view.get(0)).isEqualTo(17);
    view = IntBuffer.allocate(0);
    awaitReclaiming(bytes);
  }

  @Check
  static void closedWindowsAreFreedUnasked(Comm comm) throws InterruptedException {
    int bytes = (16 << 20) / comm.size() + 3;
    for (int round = 0; round < 16; round++) {
      Window.allocate(comm, bytes, Datatype.BYTE).close();
    }
    for (int tries = 0; tries < 200 && slabsOf(bytes) > 8; tries++) {
      Thread.sleep(20);
    }
    assertThat(slabsOf(bytes)).isLessThanOrEqualTo(8);
  }

  private static void awaitReclaiming(int bytes) throws InterruptedException {
    for (int tries = 0; tries < 200 && slabsOf(bytes) > 0; tries++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(slabsOf(bytes)).as("slabs of %d bytes", bytes).isZero();
  }

  private static long slabsOf(int bytes) {
    return Arrays.stream(new File(System.getProperty("huddle.job")).listFiles())
        .filter(file -> file.getName().startsWith("heap-" + Mpi.world().rank() + "-"))
        .filter(file -> file.length() == bytes)
        .count();
  }
}
