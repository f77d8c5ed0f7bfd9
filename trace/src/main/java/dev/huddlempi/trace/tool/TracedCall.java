package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import java.util.List;

/**
 * One MPI call, with times in nanoseconds since the job's start.
 *
 * @param exclusiveNanos its time without that already counted for the rank's other threads
 * @param returned false if the call never returned, and so ends where the journal does
 */
record TracedCall(
    RankThread thread,
    CallSite site,
    long start,
    long end,
    long exclusiveNanos,
    boolean returned,
    List<Operation> operations) {

  /** One thread of a rank. */
  record RankThread(int rank, int number, String name) {}

  /**
   * A message, collective, window access or file access within a call.
   *
   * @param context the communicator's id; 0 for a collective of one rank
   * @param peer a rank of the job, or a collective's root
   * @param id a message's number between its two ranks, or a collective's on its communicator
   */
  record Operation(
      EventKind kind, String communicator, long context, int peer, int tag, long bytes, int id) {}
}
