package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.huddlempi.transport.unsafe.NativeMemory;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;

/**
 * The native MPI calls that carry packets, linked as constants so that the JIT can inline them.
 * Pointers are plain addresses. All packets have one tag, so those of one sender stay in order.
 */
final class NonblockingCalls {
  private static final MpiLibrary LIBRARY = NativeJob.current().library();
  private static final MpiAbi ABI = LIBRARY.abi();
  private static final int TAG = 0;

  static final int REQUEST_BYTES = (int) ABI.handle().byteSize();

  private static final MethodHandle ISEND = linkTransfer("MPI_Isend", JAVA_LONG, TAG, true);
  private static final MethodHandle IRECV = linkTransfer("MPI_Irecv", JAVA_LONG, TAG, true);
  private static final MethodHandle TEST = link("MPI_Test", JAVA_LONG, JAVA_LONG, JAVA_LONG);
  private static final MethodHandle TESTSOME =
      link("MPI_Testsome", JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);

  /** The output parameter in which a call leaves a flag or a count. */
  private static final long RESULT = NativeMemory.allocate(Integer.BYTES);

  private NonblockingCalls() {}

  private static MethodHandle link(String function, MemoryLayout... parameters) {
    return MpiLibrary.downcall(LIBRARY.symbols(), function, parameters);
  }

  /**
   * Links a send or a receive of bytes in MPI_COMM_WORLD with a fixed tag. Its parameters are then
   * a buffer, a length, a peer, and if {@code hasOutput} the address of a request or a status.
   */
  static MethodHandle linkTransfer(
      String function, MemoryLayout buffer, int tag, boolean hasOutput, Linker.Option... options) {
    MemoryLayout[] all = {
      buffer, JAVA_INT, ABI.handle(), JAVA_INT, JAVA_INT, ABI.handle(), JAVA_LONG
    };
    MemoryLayout[] parameters = Arrays.copyOf(all, hasOutput ? all.length : all.length - 1);
    MethodHandle call = MpiLibrary.downcall(LIBRARY.symbols(), function, parameters, options);
    call = MethodHandles.insertArguments(call, 4, tag, LIBRARY.handle(ABI.world()));
    return MethodHandles.insertArguments(call, 2, LIBRARY.handle(ABI.byteType()));
  }

  static void setNullRequest(long request) {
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
    MpiLibrary.check(name, result);
  }

  static boolean test(long request) {
    int result;
    try {
      result = (int) TEST.invokeExact(request, RESULT, ABI.noStatus());
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
    MpiLibrary.check("MPI_Test", result);
    return NativeMemory.getInt(RESULT) != 0;
  }

  /** Returns how many requests have completed, and lists them at {@code indexes}. */
  static int testSome(int count, long requests, long indexes) {
    int result;
    try {
      result = (int) TESTSOME.invokeExact(count, requests, RESULT, indexes, ABI.noStatus());
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
    MpiLibrary.check("MPI_Testsome", result);
    return Math.max(0, NativeMemory.getInt(RESULT));
  }

  static void cancel(long request) {
    LIBRARY.call("MPI_Cancel", request);
    LIBRARY.call("MPI_Wait", request, ABI.noStatus());
  }
}
