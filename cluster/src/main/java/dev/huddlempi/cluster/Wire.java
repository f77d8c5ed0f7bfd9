package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.huddlempi.transport.unsafe.NativeMemory;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * The native calls that carry frames, as constants that the JIT can inline. Pointers are plain
 * addresses. All frames have one tag, so that those of one sender stay in order.
 */
final class Wire {
  private static final Library LIBRARY = NativeJob.current().library();
  private static final Abi ABI = LIBRARY.abi();
  private static final int TAG = 0;

  static final int REQUEST_BYTES = (int) ABI.handle().byteSize();

  private static final MethodHandle ISEND = transfer("MPI_Isend");
  private static final MethodHandle IRECV = transfer("MPI_Irecv");
  private static final MethodHandle TEST = link("MPI_Test", JAVA_LONG, JAVA_LONG, JAVA_LONG);
  private static final MethodHandle TESTSOME =
      link("MPI_Testsome", JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);

  /** Where a call leaves a flag or a count. */
  private static final long ANSWER = allocate(Integer.BYTES);

  private Wire() {}

  private static MethodHandle link(String function, MemoryLayout... parameters) {
    return Linker.nativeLinker()
        .downcallHandle(
            LIBRARY.symbols().find(function).orElseThrow(),
            FunctionDescriptor.of(JAVA_INT, parameters));
  }

  /** Leaves a buffer, its length, the peer and the request as the parameters. */
  private static MethodHandle transfer(String function) {
    MethodHandle whole =
        link(
            function,
            JAVA_LONG,
            JAVA_INT,
            ABI.handle(),
            JAVA_INT,
            JAVA_INT,
            ABI.handle(),
            JAVA_LONG);
    return inWorld(whole, TAG);
  }

  /** Fixes the datatype, the tag and the communicator of a send or a receive. */
  static MethodHandle inWorld(MethodHandle transfer, int tag) {
    MethodHandle tagged =
        MethodHandles.insertArguments(transfer, 4, tag, LIBRARY.handle(ABI.world()));
    return MethodHandles.insertArguments(tagged, 2, LIBRARY.handle(ABI.byteType()));
  }

  /** Memory for the life of the process, which the system backs only once it is touched. */
  static long allocate(long bytes) {
    return NativeMemory.allocate(bytes);
  }

  static void clear(long request) {
    if (REQUEST_BYTES == Integer.BYTES) {
      NativeMemory.putInt(request, (int) ABI.noRequest());
    } else {
      NativeMemory.putLong(request, ABI.noRequest());
    }
  }

  static void startSend(long buffer, int bytes, int to, long request) {
    start(ISEND, "MPI_Isend", buffer, bytes, to, request);
  }

  static void startReceive(long buffer, int bytes, long request) {
    start(IRECV, "MPI_Irecv", buffer, bytes, ABI.anySource(), request);
  }

  private static void start(
      MethodHandle call, String name, long buffer, int bytes, int peer, long request) {
    int result;
    try {
      result = (int) call.invokeExact(buffer, bytes, peer, request);
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
    Library.check(name, result);
  }

  static boolean test(long request) {
    int result;
    try {
      result = (int) TEST.invokeExact(request, ANSWER, ABI.noStatus());
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
    Library.check("MPI_Test", result);
    return NativeMemory.getInt(ANSWER) != 0;
  }

  /** Returns how many requests have completed, and lists them at {@code indexes}. */
  static int testSome(int count, long requests, long indexes) {
    int result;
    try {
      result = (int) TESTSOME.invokeExact(count, requests, ANSWER, indexes, ABI.noStatus());
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
    Library.check("MPI_Testsome", result);
    return Math.max(0, NativeMemory.getInt(ANSWER));
  }

  static void cancel(long request) {
    LIBRARY.call("MPI_Cancel", request);
    LIBRARY.call("MPI_Wait", request, ABI.noStatus());
  }
}
