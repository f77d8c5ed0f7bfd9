package dev.huddlempi;

import dev.huddlempi.runtime.pool.Workers;
import dev.huddlempi.runtime.value.RemoteFailure;
import dev.huddlempi.runtime.value.ValueCodec;
import dev.huddlempi.transport.segment.JobSegment;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Runs the tasks of a pool. It keeps a map's function, which therefore travels only once. */
final class TaskWorker {
  // The tags of the master's messages, and of the replies.
  private static final int FUNCTION = 0;
  private static final int INPUT = 1;
  private static final int TASK = 2;
  private static final int STOP = 3;
  private static final int RESULT = 4;
  private static final int FAILURE = 5;

  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
  private byte @Nullable [] encodedFunction;
  private TaskPool.@Nullable Mapper<@Nullable Object, ?> function;

  /** The workers of a pool of this size: all ranks but the master, or the master if it is alone. */
  static Workers workersOf(Comm comm) {
    return comm.size() == 1
        ? new Alone("rank " + JobSegment.rankOf(comm.state.members[0]))
        : new OtherRanks(comm);
  }

  /** Runs the master's tasks until it stops the workers. */
  static void serve(Comm comm) {
    TaskWorker worker = new TaskWorker();
    byte[] function = null;
    while (true) {
      Received<byte[]> message = comm.objects().recv(byte[].class, 0, Mpi.ANY_TAG);
      int tag = message.status().tag();
      if (tag == STOP) {
        return;
      } else if (tag == FUNCTION) {
        function = message.get();
      } else {
        Workers.Reply reply =
            worker.run(new Workers.Task(tag == INPUT ? function : null, message.get()));
        comm.send(Buf.of(reply.bytes()), 0, reply.failed() ? FAILURE : RESULT);
      }
    }
  }

  private Workers.Reply run(Workers.Task task) {
    try {
      return new Workers.Reply(0, false, ValueCodec.encode(call(task)));
    } catch (Throwable thrown) {
      return new Workers.Reply(0, true, RemoteFailure.encode(thrown));
    } finally {
      // An interrupt that one task leaves set must not break the next.
      Thread.interrupted();
    }
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // TaskPool has encoded these types.
  @Nullable Object call(Workers.Task task) throws Exception {
    Object input = ValueCodec.decode(task.input(), loader);
    if (task.function() == null) {
      return ((Callable<?>) input).call();
    }
    if (task.function() != encodedFunction) {
      function = (TaskPool.Mapper<Object, ?>) ValueCodec.decode(task.function(), loader);
      encodedFunction = task.function();
    }
    return function.apply(input);
  }

  /** Worker i is rank i + 1. */
  private static final class OtherRanks implements Workers {
    private final Comm comm;

    /** The function that each worker holds. */
    private final byte[][] functions;

    OtherRanks(Comm comm) {
      this.comm = comm;
      functions = new byte[count()][];
    }

    @Override
    public int count() {
      return comm.size() - 1;
    }

    @Override
    public String describe(int worker) {
      return "rank " + JobSegment.rankOf(comm.state.members[worker + 1]);
    }

    @Override
    public void start(int worker, Task task) {
      if (task.function() != null && task.function() != functions[worker]) {
        functions[worker] = task.function();
        comm.send(Buf.of(task.function()), worker + 1, FUNCTION);
      }
      comm.send(Buf.of(task.input()), worker + 1, task.function() == null ? TASK : INPUT);
    }

    @Override
    public boolean hasReply() {
      return comm.iprobe(Mpi.ANY_SOURCE, Mpi.ANY_TAG).isPresent();
    }

    @Override
    public Reply nextReply() {
      Received<byte[]> reply = comm.objects().recv(byte[].class, Mpi.ANY_SOURCE, Mpi.ANY_TAG);
      return new Reply(reply.status().source() - 1, reply.status().tag() == FAILURE, reply.get());
    }

    @Override
    public void stop() {
      for (int rank = 1; rank < comm.size(); rank++) {
        comm.send(Buf.EMPTY, rank, STOP);
      }
    }
  }

  /**
   * The thread that asks for the reply runs the task. It is encoded all the same, as on more ranks.
   */
  private static final class Alone implements Workers {
    private final TaskWorker worker = new TaskWorker();
    private final Queue<Task> started = new ConcurrentLinkedQueue<>();
    private final String name;

    Alone(String name) {
      this.name = name;
    }

    @Override
    public int count() {
      return 1;
    }

    @Override
    public String describe(int number) {
      return name;
    }

    @Override
    public void start(int number, Task task) {
      started.add(task);
    }

    @Override
    public boolean hasReply() {
      return !started.isEmpty();
    }

    @Override
    public Reply nextReply() {
      // Under a scheduler this is the program's thread, whose interrupt is not meant for the task.
      boolean interrupted = Thread.interrupted();
      Reply reply = worker.run(started.remove());
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      return reply;
    }

    @Override
    public void stop() {}
  }
}
