package dev.huddlempi.tests.api;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A zeroed window of any kind, with this rank's memory, in which places are given in bytes. */
public record OpenWindow(Kind kind, Window window, ByteBuffer memory, List<Long> starts) {
  /** Where the memory comes from. */
  public enum Kind {
    HEAP_ARRAY,
    FOREIGN_BUFFER,
    ALLOCATED_BUFFER,
    ALLOCATE,
    ALLOCATE_SHARED,
    DYNAMIC,
    /** The first three, by turns from rank to rank. */
    MIXED
  }

  public static void forEachKind(Comm comm, int bytes, Consumer<OpenWindow> check) {
    for (Kind kind : Kind.values()) {
      OpenWindow open = of(kind, comm, bytes);
      try {
        check.accept(open);
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError("in a window of kind " + kind, failure);
      }
      open.window.close();
    }
  }

  private static OpenWindow of(Kind kind, Comm comm, int bytes) {
    ByteBuffer memory;
    Window window;
    long start = 0;
    if (kind == Kind.ALLOCATE || kind == Kind.ALLOCATE_SHARED) {
      window =
          kind == Kind.ALLOCATE
              ? Window.allocate(comm, bytes, Datatype.BYTE)
              : Window.allocateShared(comm, bytes, Datatype.BYTE);
      memory = window.memory();
    } else if (kind == Kind.DYNAMIC) {
      memory = ByteBuffer.allocate(bytes);
      window = Window.dynamic(comm);
      // Gives each rank's memory another address.
      window.attach(Buf.of(new byte[5000 * comm.rank()]));
      start = window.attach(Buf.of(memory));
    } else {
      memory =
          switch (kind == Kind.MIXED ? Kind.values()[(comm.rank() + 2) % 3] : kind) {
            case HEAP_ARRAY -> ByteBuffer.allocate(bytes);
            case FOREIGN_BUFFER -> ByteBuffer.allocateDirect(bytes);
            default -> Mpi.allocate(bytes);
          };
      window = Window.create(comm, Buf.of(memory));
    }
    List<Long> starts = Arrays.stream(comm.allgather(start)).boxed().toList();
    return new OpenWindow(kind, window, memory.order(ByteOrder.nativeOrder()), starts);
  }

  public Target at(int rank, long offset) {
    return Target.at(rank, starts.get(rank) + offset);
  }

  public Target at(int rank, long offset, Datatype type, long count) {
    return Target.at(rank, starts.get(rank) + offset, type, count);
  }

  /** A copy of this rank's memory. */
  public byte[] contents() {
    byte[] bytes = new byte[memory.capacity()];
    memory.get(0, bytes);
    return bytes;
  }
}
