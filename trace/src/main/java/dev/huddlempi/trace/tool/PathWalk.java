package dev.huddlempi.trace.tool;

import static dev.huddlempi.trace.tool.CallTable.NONE;

/**
 * Walks back in time from a call, along what held it up: a thread's computing and transfers, and
 * wherever that thread waited, the thread that it waited for. From the end of a run, this is the
 * critical path.
 */
final class PathWalk {
  private static final int MAX_JUMPS_AT_ONE_TIME = 10_000;

  /** The current stretch is this call's transfer, or else the computing before it. */
  int call;

  boolean isTransfer;
  long from;
  long to;

  private final CallTable calls;
  private final long limit;
  private long jumpedAt = Long.MAX_VALUE;
  private int jumpsAtOneTime;
  private int next;
  private boolean nextIsTransfer;

  /** Starts from the end or else from the start of a call, and goes back to the time limit. */
  PathWalk(CallTable calls, int last, boolean fromItsEnd, long limit) {
    this.calls = calls;
    this.limit = limit;
    next = last;
    nextIsTransfer = fromItsEnd;
    from = last == NONE ? limit : fromItsEnd ? calls.end(last) : calls.start(last);
  }

  /** Moves to the stretch before the current one. The walk ends at a thread's first call. */
  boolean next() {
    while (from > limit && calls.previous(next) != NONE) {
      call = next;
      isTransfer = nextIsTransfer;
      to = from;
      int waiter = isTransfer ? call : calls.previous(call);
      int cause = calls.cause(waiter);
      long earliest = isTransfer ? calls.start(call) : calls.end(waiter);
      // A polling thread's cause may begin between two of its calls.
      if (cause != NONE && calls.start(cause) > earliest && mayJumpTo(calls.start(cause))) {
        jumpedAt = calls.start(cause);
        from = calls.start(cause);
        next = cause;
        nextIsTransfer = false;
      } else {
        from = earliest;
        next = waiter;
        nextIsTransfer = !isTransfer;
      }
      from = Math.max(from, limit);
      if (from < to) {
        return true;
      }
    }
    return false;
  }

  /** Virtual times can be equal, and two threads must not hand the walk back and forth. */
  private boolean mayJumpTo(long time) {
    if (time > to) {
      return false;
    }
    jumpsAtOneTime = time == jumpedAt ? jumpsAtOneTime + 1 : 0;
    return jumpsAtOneTime < MAX_JUMPS_AT_ONE_TIME;
  }
}
