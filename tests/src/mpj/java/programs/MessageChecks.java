package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.LEFT;
import static programs.Ring.RANK;
import static programs.Ring.RIGHT;
import static programs.Ring.SIZE;
import static programs.Ring.WORLD;
import static programs.Ring.array;
import static programs.Ring.baseTypes;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import mpi.Status;

final class MessageChecks {
  private static final int LARGE = 100_003;

  private MessageChecks() {}

  static void run() {
    for (Datatype type : baseTypes()) {
      everyMode(type);
      burstKeepsToItsOffsets(type);
    }
    sendsCopyTheirData();
    exchanges();
    probes();
    nobody();
    mistakes();
  }

  private static void everyMode(Datatype type) {
    Object out = array(type, 9, RANK, RANK + 1, 9);
    refuses(() -> WORLD.Bsend(out, 1, 2, type, RIGHT, 0), "Bsend", "Buffer_attach");
    MPI.Buffer_attach(ByteBuffer.allocate(0));
    MPI.Buffer_attach(ByteBuffer.allocate(1));
    List<IntConsumer> modes =
        List.of(
            tag -> WORLD.Send(out, 1, 2, type, RIGHT, tag),
            tag -> WORLD.Ssend(out, 1, 2, type, RIGHT, tag),
            tag -> WORLD.Bsend(out, 1, 2, type, RIGHT, tag),
            tag -> WORLD.Rsend(out, 1, 2, type, RIGHT, tag),
            tag -> WORLD.Isend(out, 1, 2, type, RIGHT, tag).Wait(),
            tag -> WORLD.Issend(out, 1, 2, type, RIGHT, tag).Wait(),
            tag -> WORLD.Ibsend(out, 1, 2, type, RIGHT, tag).Wait(),
            tag -> WORLD.Irsend(out, 1, 2, type, RIGHT, tag).Wait());
    int tag = -4;
    for (IntConsumer send : modes) {
      Object in = array(type, 7, 7, 7, 7, 7);
      Request receive = WORLD.Irecv(in, 2, 3, type, MPI.ANY_SOURCE, tag);
      send.accept(tag);
      Status status = receive.Wait();
      assertThat(in).isEqualTo(array(type, 7, 7, LEFT, LEFT + 1, 7));
      assertThat(ints(status.source, status.tag, status.index)).containsExactly(LEFT, tag, -1);
      assertThat(
              ints(status.count, status.numEls, status.Get_count(type), status.Get_elements(type)))
          .containsOnly(2);
      status.free();
      tag++;
    }
    MPI.Buffer_detach();
  }

  /** Most of these receives find their message already there. */
  private static void burstKeepsToItsOffsets(Datatype type) {
    Object out = array(type, 9, 9, RANK, RANK + 1);
    refuses(() -> WORLD.Isend(out, 3, 2, type, RIGHT, 0), "Isend");
    refuses(() -> WORLD.Isend(out, -1, 2, type, RIGHT, 0), "Isend");
    int messages = 20;
    for (int i = 0; i < messages; i++) {
      WORLD.Isend(out, 2, 2, type, RIGHT, i).Wait();
    }
    for (int i = 0; i < messages; i++) {
      Object in = array(type, 7, 7, 7, 7);
      assertThat(WORLD.Irecv(in, 1, 2, type, LEFT, i).Wait().Get_count(type)).isEqualTo(2);
      assertThat(in).isEqualTo(array(type, 7, LEFT, LEFT + 1, 7));
    }
  }

  private static void sendsCopyTheirData() {
    MPI.Buffer_attach(ByteBuffer.allocate(0));
    int[] data = new int[LARGE];
    int messages = 300;
    for (int i = 0; i < messages; i++) {
      Arrays.fill(data, 0, lengthOf(i), i);
      switch (i % 3) {
        case 0 -> WORLD.Isend(data, 0, lengthOf(i), MPI.INT, RIGHT, 0);
        case 1 -> WORLD.Issend(data, 0, lengthOf(i), MPI.INT, RIGHT, 0);
        default -> WORLD.Bsend(data, 0, lengthOf(i), MPI.INT, RIGHT, 0);
      }
    }
    for (int i = 0; i < messages; i++) {
      assertThat(WORLD.Recv(data, 0, LARGE, MPI.INT, LEFT, 0).count).isEqualTo(lengthOf(i));
      assertThat(ints(data[0], data[lengthOf(i) - 1])).containsOnly(i);
    }
    MPI.Buffer_detach();

    byte[] eager = new byte[128 * 1024];
    WORLD.Send(eager, 0, eager.length, MPI.BYTE, RIGHT, 1);
    assertThat(WORLD.Recv(eager, 0, eager.length, MPI.BYTE, LEFT, 1).count).isEqualTo(eager.length);
  }

  private static int lengthOf(int message) {
    return message % 50 < 3 ? LARGE : 1 + message;
  }

  private static void exchanges() {
    int[] data = ints(LARGE + 1, i -> i + RANK);
    WORLD.Sendrecv(data, 0, LARGE, MPI.INT, RIGHT, 2, data, 1, LARGE, MPI.INT, LEFT, MPI.ANY_TAG);
    assertThat(data).isEqualTo(ints(LARGE + 1, i -> i == 0 ? RANK : i - 1 + LEFT));
    for (Datatype type : baseTypes()) {
      Object both = array(type, 5, RANK);
      assertThat(WORLD.Sendrecv_replace(both, 1, 1, type, RIGHT, 3, LEFT, 3).source)
          .isEqualTo(LEFT);
      assertThat(both).isEqualTo(array(type, 5, LEFT));
    }
    int[] shorterThanTheCount = new int[2];
    WORLD.Sendrecv(ints(4), 0, 1, MPI.INT, RIGHT, 4, shorterThanTheCount, 1, 2, MPI.INT, LEFT, 4);
    assertThat(shorterThanTheCount).containsExactly(0, 4);
    assertThat(WORLD.Sendrecv(null, 0, 0, MPI.INT, RIGHT, 5, null, 0, 0, MPI.INT, LEFT, 5).tag)
        .isEqualTo(5);
  }

  private static void probes() {
    assertThat(WORLD.Iprobe(LEFT, 99)).isNull();
    WORLD.Send(new long[5], 0, 5, MPI.LONG, RIGHT, 6);
    Status status = WORLD.Probe(MPI.ANY_SOURCE, 6);
    assertThat(ints(status.source, status.tag, status.Get_count(MPI.LONG)))
        .containsExactly(LEFT, 6, 5);
    assertThat(ints(status.Get_count(MPI.LONG2), status.Get_elements(MPI.LONG2)))
        .containsExactly(MPI.UNDEFINED, 5);
    assertThat(WORLD.Iprobe(LEFT, MPI.ANY_TAG).numEls).isEqualTo(5);

    PrintStream errors = System.err;
    ByteArrayOutputStream complaint = new ByteArrayOutputStream();
    System.setErr(new PrintStream(complaint));
    int asDoubles = status.Get_count(MPI.DOUBLE);
    System.setErr(errors);
    assertThat(asDoubles).isZero();
    assertThat(complaint.toString()).contains("Get_count", "MPI.DOUBLE", "MPI.LONG");
    assertThat(WORLD.Recv(new long[6], 0, 3, MPI.LONG2, LEFT, 6).count).isEqualTo(MPI.UNDEFINED);
  }

  private static void nobody() {
    for (Datatype type : List.of(MPI.INT, MPI.OBJECT)) {
      Object data = array(type, 1);
      WORLD.Send(data, -1, 1, type, MPI.PROC_NULL, 0);
      WORLD.Ssend(data, 0, 1, type, MPI.PROC_NULL, 0);
      WORLD.Bsend(data, 0, 1, type, MPI.PROC_NULL, 0);
      for (Status status :
          List.of(
              WORLD.Recv(data, 5, 1, type, MPI.PROC_NULL, 0),
              WORLD.Irecv(null, 0, 1, type, MPI.PROC_NULL, 0).Wait(),
              WORLD.Probe(MPI.PROC_NULL, 0),
              WORLD.Sendrecv_replace(data, 0, 1, type, MPI.PROC_NULL, 0, MPI.PROC_NULL, 0))) {
        assertThat(ints(status.source, status.tag, status.Get_count(type)))
            .containsExactly(MPI.PROC_NULL, MPI.ANY_TAG, 0);
      }
      assertThat(data).isEqualTo(array(type, 1));
    }
  }

  private static void mistakes() {
    int[] two = new int[2];
    String range = "0 to " + (SIZE - 1);
    refuses(() -> WORLD.Send(two, 0, 1, MPI.INT, SIZE, 0), "Send at", "rank " + SIZE, range);
    refuses(() -> WORLD.Send(two, 0, 1, MPI.INT, MPI.ANY_SOURCE, 0), "rank -2", range);
    refuses(() -> WORLD.Recv(two, 0, 1, MPI.INT, -1, 0), "Recv at", "rank -1", range);
    refuses(() -> WORLD.Send(two, 1, 2, MPI.INT, RANK, 0), "holds 2");
    refuses(() -> WORLD.Send(two, -1, 1, MPI.INT, RANK, 0), "holds 2");
    refuses(() -> WORLD.Isend(two, 0, -1, MPI.INT, RANK, 0), "count of -1");
    refuses(() -> WORLD.Send(two, 0, 1, null, RANK, 0), "null for a datatype");
    refuses(() -> WORLD.Send(two, 0, 1, MPI.NULL, RANK, 0), "MPI.NULL");
    refuses(() -> WORLD.Send(two, 0, 1, MPI.FLOAT, RANK, 0), "float[]", "int[]");
    refuses(() -> WORLD.Send(two, 0, 1, MPI.OBJECT, RANK, 0), "array of references");
    refuses(() -> WORLD.Send(7, 0, 1, MPI.INT, RANK, 0), "java.lang.Integer");
    refuses(() -> WORLD.Send(null, 0, 1, MPI.INT, RANK, 0), "null");
    refuses(() -> WORLD.Send(ByteBuffer.allocate(1), 0, 1, MPI.BYTE, RANK, 0), "ByteBuffer");
    refuses(() -> WORLD.Send(new int[1][1], 0, 1, MPI.INT, RANK, 0), "int[][]", "MPI.OBJECT");

    for (int i = 0; i < 3; i++) {
      WORLD.Send(two, 0, 2, MPI.INT, RIGHT, 7);
    }
    refuses(() -> WORLD.Recv(two, 0, 1, MPI.INT, LEFT, 7), "room for 1 int", "sent 2");
    refuses(() -> WORLD.Recv(new float[2], 0, 2, MPI.FLOAT, LEFT, 7), "MPI.FLOAT", "sent MPI.INT");
    refuses(() -> WORLD.Recv(new Object[2], 0, 2, MPI.OBJECT, LEFT, 7), "expects an object");
  }

  /** Rank 0 sends to all, never waits, and ends without Finalize. */
  static void leaveWithSendsUnderWay() {
    int[] data = ints(LARGE, i -> RANK == 0 ? i : 0);
    for (int to = 1; RANK == 0 && to < SIZE; to++) {
      WORLD.Isend(data, 0, LARGE, MPI.INT, to, 0);
    }
    if (RANK > 0) {
      WORLD.Recv(data, 0, LARGE, MPI.INT, 0, 0);
    }
    assertThat(data).isEqualTo(ints(LARGE, i -> i));
  }
}
