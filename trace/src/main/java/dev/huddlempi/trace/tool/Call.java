package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.Kind;
import dev.huddlempi.trace.Site;
import java.util.List;

/**
 * One MPI call, with times in nanoseconds since the job's start.
 *
 * @param returned if not, it ends where the journal does
 * @param share its part of the time that its rank spends in calls, which counts once where the
 *     calls of several threads overlap
 */
record Call(
    Lane lane, Site site, long start, long end, long share, boolean returned, List<Deed> deeds) {

  /** One thread of a rank. */
  record Lane(int rank, int thread, String name) {}

  /**
   * Something that a call did.
   *
   * @param peer a rank of the job, or a collective's root
   * @param id a message's number between its two ranks, or a collective's on its communicator
   * @param context 0 for a collective of one rank
   */
  record Deed(
      Kind kind, String communicator, long context, int peer, int tag, long bytes, int id) {}
}
