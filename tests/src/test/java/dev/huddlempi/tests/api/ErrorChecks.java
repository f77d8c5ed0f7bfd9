package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.one;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Communicator;
import dev.huddlempi.Datatype;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.ErrorHandler;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Bad arguments, the words for them, and error handlers. */
final class ErrorChecks {
  private ErrorChecks() {}

  @Check
  static void anErrorNamesTheRankTheCallTheValueAndTheRange(Comm comm) {
    int size = comm.size();
    String range = "; the valid range is 0 to " + (size - 1) + ".";
    assertThatThrownBy(() -> comm.isend(one(1), size, 0))
        .hasMessageMatching(
            "rank %d: isend at ErrorChecks.java:\\d+ was given destination rank %d%s"
                .formatted(comm.rank(), size, range));
    assertFails(ErrorClass.RANK, () -> comm.send(one(1), Mpi.ANY_SOURCE, 0), "rank -1" + range);
    assertFails(ErrorClass.RANK, () -> comm.probe(-3, 0), "probe at", "source rank -3" + range);
    assertFails(ErrorClass.RANK, () -> comm.recvInit(one(1), size, 0), "recvInit at");
    assertFails(ErrorClass.TAG, () -> comm.send(one(1), 0, -5), "tag -5; the valid range is 0 to");
    assertFails(ErrorClass.TAG, () -> comm.send(one(1), 0, Mpi.ANY_TAG), "only a receive takes");
    assertFails(ErrorClass.ROOT, () -> comm.bcast(1, size), "bcast at", "root " + size + range);
    assertFails(ErrorClass.ROOT, () -> comm.nonblocking().bcast(one(1), Mpi.ROOT), range);
    assertFails(ErrorClass.ROOT, () -> comm.objects().gather(1, -1), "gather at", range);
  }

  @Check
  static void aRefusedSendrecvSendsNothing(Comm comm) {
    Buf readOnly = Buf.of(IntBuffer.allocate(1).asReadOnlyBuffer());
    int self = comm.rank();
    assertFails(
        ErrorClass.BUFFER, () -> comm.sendrecv(one(1), self, 0, readOnly, self, 0), "read-only");
    assertFails(
        ErrorClass.BUFFER, () -> comm.isendrecv(one(1), self, 0, readOnly, self, 0), "read-only");
    assertFails(ErrorClass.TAG, () -> comm.isendrecv(one(1), self, 0, one(0), self, -9), "tag -9");
    assertFails(ErrorClass.TAG, () -> comm.objects().sendrecv(1, self, 0, self, -9), "tag -9");
    assertThat(comm.iprobe(self, 0)).isEmpty();
  }

  @Check
  static void aBufferThatACallCannotUseIsRefused(Comm comm) {
    Buf readOnly = Buf.of(IntBuffer.allocate(1).asReadOnlyBuffer());
    Buf tooMany = Buf.of(new int[comm.size() + 1]);
    assertFails(ErrorClass.BUFFER, () -> comm.send(Buf.IN_PLACE, 0, 0), "IN_PLACE");
    assertFails(ErrorClass.BUFFER, () -> comm.recv(Buf.IN_PLACE, 0, 0), "IN_PLACE");
    assertFails(ErrorClass.BUFFER, () -> comm.recvInit(readOnly, 0, 0), "read-only");
    assertFails(ErrorClass.BUFFER, () -> comm.bcast(Buf.IN_PLACE, 0), "IN_PLACE");
    assertFails(ErrorClass.BUFFER, () -> comm.bcast(null, 0), "null for a buffer");
    assertFails(ErrorClass.BUFFER, () -> comm.allreduce(one(1), Buf.IN_PLACE, Op.SUM), "IN_PLACE");
    assertFails(ErrorClass.BUFFER, () -> comm.allreduce(one(1), readOnly, Op.SUM), "read-only");
    assertFails(
        ErrorClass.COUNT, () -> comm.allreduce(one(1), tooMany, Op.SUM), "1 int as its input");
    assertFails(
        ErrorClass.TYPE,
        () -> comm.allreduce(one(1), Buf.of(new float[1]), Op.SUM),
        "1 int",
        "1 float");
    assertFails(
        ErrorClass.COUNT, () -> comm.allgather(one(1), tooMany), tooMany.toString().substring(2));
    assertFails(
        ErrorClass.COUNT,
        () -> comm.allgatherv(one(1), Blocks.of(tooMany, new int[comm.size() + 1])),
        "needs " + comm.size() + " blocks",
        "given " + (comm.size() + 1));
    assertThat(comm.allreduce(1, Op.SUM)).as("after all that").isEqualTo(comm.size());
  }

  @Check
  static void anOperationThatDoesNotApplyNamesItselfAndTheType(Comm comm) {
    Buf complex = Buf.of(new double[2]).as(Datatype.DOUBLE_COMPLEX);
    assertFails(
        ErrorClass.OP, () -> comm.allreduce(1.0, Op.BAND), "allreduce at", "BAND to double");
    assertFails(ErrorClass.OP, () -> comm.allreduce(true, Op.SUM), "SUM to boolean");
    assertFails(ErrorClass.OP, () -> comm.scan(1, Op.MAXLOC), "MAXLOC to int");
    assertFails(ErrorClass.OP, () -> comm.reduce(1, Op.ofLongs(Long::sum), 0), "longs to int");
    assertFails(
        ErrorClass.OP,
        () -> comm.persistent().scan(complex, complex, Op.MAX),
        "MAX to double complex");
  }

  @Check(minRanks = 2)
  static void aBlockLargerThanItsRoomIsReportedInEachForm(Comm comm) {
    Buf mine = Buf.of(new int[comm.rank() == 1 ? 2 : 1]);
    Blocks rooms = Blocks.of(Buf.of(new int[comm.size()]), 1);
    for (Runnable gather :
        List.<Runnable>of(
            () -> comm.gatherv(mine, rooms, 0),
            () -> comm.nonblocking().gatherv(mine, rooms, 0).await())) {
      if (comm.rank() == 0) {
        assertFails(ErrorClass.TRUNCATE, gather, "room for 4 bytes from rank 1, which sent 8");
      } else {
        gather.run();
      }
    }
    assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(comm.size());
  }

  @Check(minRanks = 2)
  static void anErrorFromAnOperationFailsItsRequest(Comm comm) {
    Op failing =
        Op.ofInts(
            (left, right) -> {
              throw new AssertionError("in the operation");
            });
    try (Comm pair = comm.split(comm.rank() / 2, 0)) {
      Request reduce =
          pair.nonblocking().reduce(Buf.of(new int[1]), Buf.of(new int[1]), failing, 0);
      if (pair.rank() == 0 && pair.size() == 2) {
        assertThatThrownBy(reduce::await).hasMessage("in the operation");
      } else {
        reduce.await();
      }
    }
  }

  @Check
  static void aHandlerSeesEachErrorOnceAndIsInherited(Comm comm) {
    List<Map.Entry<Communicator, ErrorClass>> seen = new ArrayList<>();
    comm.setErrorHandler((on, error) -> seen.add(Map.entry(on, error.errorClass())));
    Buf readOnly = Buf.of(ByteBuffer.allocate(1).asReadOnlyBuffer());
    Comm child = comm.split(0, 0);
    assertFails(ErrorClass.TAG, () -> comm.send(one(1), 0, -1), "tag -1");
    assertFails(ErrorClass.BUFFER, () -> child.recv(readOnly, 0, 0), "read-only");
    assertFails(ErrorClass.OP, () -> child.allreduce(1.0, Op.LOR), "LOR");
    assertFails(ErrorClass.RANK, () -> child.among(0, 0), "rank 0 twice");
    child.close();
    assertFails(ErrorClass.COMM, child::barrier, "has been freed");
    assertThat(seen)
        .containsExactly(
            Map.entry(comm, ErrorClass.TAG),
            Map.entry(child, ErrorClass.BUFFER),
            Map.entry(child, ErrorClass.OP),
            Map.entry(child, ErrorClass.RANK),
            Map.entry(child, ErrorClass.COMM));
    assertThat(Mpi.world().errorHandler()).isSameAs(ErrorHandler.THROW);
  }
}
