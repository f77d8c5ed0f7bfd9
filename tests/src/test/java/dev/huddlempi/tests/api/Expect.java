package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Communicator;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** What the checks have in common. */
final class Expect {
  /** Past the size that leaves without a receive, and several times what a ring holds. */
  static final int LARGE_INTS = 300_000;

  private Expect() {}

  /** The call fails with an error of this class, whose message has all the texts. */
  static void assertFails(ErrorClass errorClass, Runnable call, String... texts) {
    try {
      call.run();
    } catch (MpiException error) {
      assertThat(error.errorClass()).as(error.getMessage()).isEqualTo(errorClass);
      assertThat(error.getMessage()).startsWith("rank " + Mpi.world().rank() + ": ");
      for (String text : texts) {
        assertThat(error).hasMessageContaining(text);
      }
      return;
    }
    throw new AssertionError("No error of class " + errorClass);
  }

  static int next(Comm comm) {
    return (comm.rank() + 1) % comm.size();
  }

  static int previous(Comm comm) {
    return (comm.rank() + comm.size() - 1) % comm.size();
  }

  static int[] ints(int length, IntUnaryOperator element) {
    return IntStream.range(0, length).map(element).toArray();
  }

  static Buf one(int value) {
    return Buf.of(new int[] {value});
  }

  static int receiveInt(Communicator comm, int from, int tag) {
    int[] value = new int[1];
    comm.recv(Buf.of(value), from, tag);
    return value[0];
  }

  /** Runs the body on several threads at once. One that throws fails the job. */
  static void onThreads(int count, IntConsumer body) throws InterruptedException {
    List<Thread> threads =
        IntStream.range(0, count).mapToObj(index -> new Thread(() -> body.accept(index))).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
