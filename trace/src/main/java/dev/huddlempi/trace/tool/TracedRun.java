package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.format.JobEnd;
import org.jspecify.annotations.Nullable;

/**
 * What a journal says of its run as a whole.
 *
 * @param end the time at which the journal's calls and regions end, if they have not before
 * @param hasProcessorTime false for a journal of format 1
 */
record TracedRun(
    @Nullable JobEnd ending,
    @Nullable Failure failure,
    long end,
    boolean isVirtual,
    boolean hasProcessorTime) {

  /** The report of the first rank to fail, such as the start of its exception's stack trace. */
  record Failure(int rank, long nanos, String report) {}
}
