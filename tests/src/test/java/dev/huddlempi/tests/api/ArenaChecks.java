package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.previous;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.nio.ByteBuffer;
import java.util.List;

/** Memory that the program frees under a call. Reflection lets it compile on every JDK. */
final class ArenaChecks {
  /** Large enough for the system to take it back, so that touching it is a crash. */
  private static final int BYTES = 33 << 20;

  private static final String CLOSED = "an Arena that has been closed";

  private ArenaChecks() {}

  private record Memory(AutoCloseable arena, ByteBuffer buffer) {
    static Memory of(String sharing) throws ReflectiveOperationException {
      if (Runtime.version().feature() == 17) {
        Class<?> scopes = Class.forName("jdk.incubator.foreign.ResourceScope");
        Class<?> segments = Class.forName("jdk.incubator.foreign.MemorySegment");
        Object scope = scopes.getMethod("new" + sharing + "Scope").invoke(null);
        return of(
            scope,
            segments,
            segments.getMethod("allocateNative", long.class, scopes).invoke(null, BYTES, scope));
      }
      Class<?> arenas = Class.forName("java.lang.foreign.Arena");
      Object arena = arenas.getMethod("of" + sharing).invoke(null);
      return of(
          arena,
          Class.forName("java.lang.foreign.MemorySegment"),
          arenas.getMethod("allocate", long.class).invoke(arena, BYTES));
    }

    private static Memory of(Object arena, Class<?> segments, Object segment)
        throws ReflectiveOperationException {
      return new Memory(
          (AutoCloseable) arena, (ByteBuffer) segments.getMethod("asByteBuffer").invoke(segment));
    }
  }

  @Check
  static void anOpenArenaServesAndAClosedOneIsRefused(Comm comm) throws Exception {
    for (String sharing : List.of("Shared", "Confined")) {
      Memory memory = Memory.of(sharing);
      Buf buf = Buf.of(memory.buffer.put(2, (byte) (comm.rank() + 1)));
      comm.sendrecv(buf.strided(2, 1, 2), next(comm), 0, buf.slice(8, 2), previous(comm), 0);
      assertThat(memory.buffer.get(9)).isEqualTo((byte) (previous(comm) + 1));
      memory.arena.close();
      List<Runnable> calls =
          List.of(
              () -> comm.send(buf, 0, 0),
              () -> comm.recv(buf.from(1), 0, 0),
              () -> comm.irecv(Buf.of(memory.buffer.slice(5, 5)), 0, 0),
              () -> comm.bcast(Buf.join(buf, Buf.of(new byte[1])), 0),
              () -> comm.allreduce(buf, buf, Op.MAX),
              () -> buf.pack(Buf.of(new byte[BYTES]), 0),
              () -> Window.create(comm, buf));
      for (Runnable call : calls) {
        assertFails(ErrorClass.BUFFER, call, CLOSED);
      }
    }
  }

  @Check
  static void aRequestWhoseArenaIsClosedFailsAtItsWait(Comm comm) throws Exception {
    int self = comm.rank();
    Buf heap = Buf.of(new byte[BYTES]);
    for (String sharing : List.of("Shared", "Confined")) {
      for (boolean receives : List.of(true, false)) {
        Memory memory = Memory.of(sharing);
        Buf buf = Buf.of(memory.buffer);
        Request pending = receives ? comm.irecv(buf, self, 0) : comm.isend(buf, self, 0);
        memory.arena.close();
        Request partner = receives ? comm.isend(heap, self, 0) : comm.irecv(heap, self, 0);
        assertFails(ErrorClass.BUFFER, pending::await, CLOSED);
        partner.await();
      }
    }
  }

  @Check
  static void aWindowWhoseArenaIsClosedRefusesAccesses(Comm comm) throws Exception {
    Memory memory = Memory.of("Confined");
    Window window = Window.create(comm, Buf.of(memory.buffer));
    memory.arena.close();
    window.fence();
    window.put(Buf.of(new byte[8]), Target.at(next(comm), 4096));
    assertFails(ErrorClass.BUFFER, window::fence, CLOSED);
    window.close();
  }
}
