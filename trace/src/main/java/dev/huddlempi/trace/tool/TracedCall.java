package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One MPI call, with times in nanoseconds since the job's start.
 *
 * @param caller the line that called the method which makes this call, if it is known
 * @param exclusiveNanos its time without that already counted for the rank's other threads
 * @param offProcessorNanos how long the thread was not running between its last call and this one
 * @param returned false if the call never returned, and so ends where the journal does
 */
record TracedCall(
    RankThread thread,
    CallSite site,
    @Nullable CallSite caller,
    long start,
    long end,
    long exclusiveNanos,
    long offProcessorNanos,
    boolean returned,
    List<Operation> operations) {

  /** One thread of a rank. */
  record RankThread(int rank, int number, String name) {}

  /** Where an operation waits for its peers. */
  enum Completion {
    NOWHERE,
    IN_CALL,
    IN_LATER_CALL
  }

  /**
   * A message, collective, window access or file access within a call.
   *
   * @param context the communicator's id; 0 for a collective of one rank
   * @param peer a rank of the job; of a collective, its root
   * @param tag of a collective, its root as the communicator numbers it
   * @param id a message's number between its two ranks, or a collective's on its communicator
   * @param post the rank's number for a receive, or -1; of a collective, how many ranks it has
   */
  record Operation(
      EventKind kind,
      String communicator,
      long context,
      int peer,
      int tag,
      long bytes,
      int id,
      int post,
      Completion completion) {

    Operation withKind(EventKind other) {
      return new Operation(other, communicator, context, peer, tag, bytes, id, post, completion);
    }

    Operation withPeer(int other) {
      return new Operation(kind, communicator, context, other, tag, bytes, id, post, completion);
    }

    Operation withPost(int other) {
      return new Operation(kind, communicator, context, peer, tag, bytes, id, other, completion);
    }

    Operation with(Completion other) {
      return new Operation(kind, communicator, context, peer, tag, bytes, id, post, other);
    }
  }
}
