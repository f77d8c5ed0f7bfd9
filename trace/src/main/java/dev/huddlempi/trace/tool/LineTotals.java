package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.format.CallSite;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The sums over all calls that one line of the source makes. Times are in nanoseconds. */
final class LineTotals {
  private static final Pattern INIT = Pattern.compile("(?i)init(_?thread)?");
  private static final Pattern FINALIZE = Pattern.compile("finish|Finalize");
  private static final Pattern POLL = Pattern.compile("(?i)test.*|.*probe|peek");

  final int number;
  final CallSite site;
  final boolean isInit;
  final boolean isFinalize;

  /** Whether the call only looks for a message or a completion. */
  final boolean isPoll;

  final Tally calls = new Tally();
  final Map<CallSite, Tally> callers = new HashMap<>();

  /** The messages, collectives and window accesses, and their bytes. */
  final Tally transfers = new Tally();

  /** For each rank, its computing between its previous call and this line. */
  final long[] computingBefore;

  /** For each rank, how long others waited while it did that computing. */
  final long[] waitingCaused;

  boolean isCollective;
  long waiting;

  /** How long others waited while this line moved data. */
  long waitingCausedByTransfer;

  /** The waiting for a rank that was itself held up in this line. */
  long chainedWaiting;

  long criticalComputing;
  long criticalTransfer;

  LineTotals(int number, CallSite site, int ranks) {
    this.number = number;
    this.site = site;
    isInit = INIT.matcher(site.call()).matches();
    isFinalize = FINALIZE.matcher(site.call()).matches();
    isPoll = POLL.matcher(site.call()).matches();
    computingBefore = new long[ranks];
    waitingCaused = new long[ranks];
  }

  /** The time in the line's calls during which no peer was late. */
  long transfer() {
    return calls.sum - waiting;
  }
}
