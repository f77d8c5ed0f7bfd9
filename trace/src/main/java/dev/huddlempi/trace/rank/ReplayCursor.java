package dev.huddlempi.trace.rank;

import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.ReplayPlan;
import dev.huddlempi.transport.protocol.Tracer;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's position in its recorded steps. It ends the job if the thread does something else.
 * Calls are compared by name and not by line, so a program may be edited before its replay.
 */
final class ReplayCursor {
  /**
   * The calls, in any of the APIs, whose root or target is the program's choice. The collectives
   * and window accesses within any other call are Huddle's own, and may differ between releases.
   */
  private static final Pattern NAMES_A_PEER =
      Pattern.compile(
          "i?(bcast|gatherv?|scatterv?|reduce)|r?(put|get|(get)?accumulate)|fetchAndOp|compareAndSwap",
          Pattern.CASE_INSENSITIVE);

  /** The calls that start persistent requests. Each collective in them is the program's own. */
  private static final Set<String> STARTS_PLANS = Set.of("start", "startAll");

  private final RankProcess process;
  private final DataInputStream steps;

  /** Null if the job is no replay, or has run past the end of an incomplete record. */
  private @Nullable ReplayPlan plan;

  private long calls;
  private boolean comparesPeer;
  private boolean startsPlans;
  private @Nullable CallSite site;
  // The current step. ReplayPlan says what its three fields mean for each kind.
  private EventKind kind = EventKind.END;
  private int first;
  private int second;
  private int third;

  /** Threads are matched by name, and those of one name by the order of their first calls. */
  ReplayCursor(RankProcess process, @Nullable ReplayPlan plan, String thread, int sameNameCount) {
    this.process = process;
    this.plan = plan;
    List<String> names = plan == null ? List.of() : plan.threads();
    steps = new DataInputStream(openSteps(names, EventWriter.truncate(thread), sameNameCount));
  }

  private InputStream openSteps(List<String> names, String name, int sameNameCount) {
    int[] recorded =
        IntStream.range(0, names.size()).filter(i -> names.get(i).equals(name)).toArray();
    if (sameNameCount >= recorded.length) {
      return InputStream.nullInputStream();
    }
    Path directory = Path.of(System.getProperty(ReplayPlan.DIRECTORY_PROPERTY));
    File file = ReplayPlan.stepsFile(directory, process.rank(), recorded[sameNameCount]);
    try {
      return new BufferedInputStream(new FileInputStream(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Like {@link #read}, but it skips the collectives and accesses that are not compared. */
  private boolean advance() {
    boolean more;
    do {
      more = read();
    } while (more
        && (kind == EventKind.COLLECTIVE || kind == EventKind.PUT || kind == EventKind.GET));
    return more;
  }

  /** Reads the next step, and returns whether there is still a record to follow. */
  private boolean read() {
    if (plan == null) {
      return false;
    }
    try {
      kind = EventKind.of(steps.readInt());
      first = steps.readInt();
      second = steps.readInt();
      third = steps.readInt();
    } catch (EOFException end) {
      kind = EventKind.END;
      plan = plan.isComplete() ? plan : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return plan != null;
  }

  void enter(CallSite entered) {
    site = entered;
    calls++;
    comparesPeer = plan != null && NAMES_A_PEER.matcher(entered.call()).matches();
    startsPlans = STARTS_PLANS.contains(entered.call());
    boolean more = advance();
    // Older journals show the allreduce with which mpi.File's constructor checked its arguments.
    if (more && entered.call().equals("open") && isAtCall("allreduce")) {
      more = advance();
    }
    if (more && !isAtCall(entered.call())) {
      diverge("", recordedStep());
    }
  }

  private boolean isAtCall(String call) {
    return kind == EventKind.ENTER && recordedSite().call().equals(call);
  }

  void expect(EventKind done, int peer, int tag) {
    if (advance()) {
      compare(done, peer, tag);
    }
  }

  /** A collective with this root, or a window access with this target. */
  void expectPeer(EventKind done, int peer) {
    if ((comparesPeer || (startsPlans && done == EventKind.COLLECTIVE)) && read()) {
      compare(done, peer, 0);
    }
    comparesPeer = false;
  }

  private void compare(EventKind done, int peer, int tag) {
    if (kind != done || first != peer || second != tag) {
      diverge(" has " + describe(done, peer, tag), recordedStep());
    }
  }

  /** The source that the receive or probe of the current step matched in the record. */
  int matchedSource() {
    return plan == null || third >= plan.matchedSources().length
        ? Tracer.NOT_RECORDED
        : plan.matchedSources()[third];
  }

  int choice() {
    if (!advance()) {
      return Tracer.NOT_RECORDED;
    }
    if (kind != EventKind.CHOICE) {
      diverge(" has a request to test", recordedStep());
    }
    return first;
  }

  private CallSite recordedSite() {
    return Objects.requireNonNull(plan).sites().get(first);
  }

  private String recordedStep() {
    return switch (kind) {
      case ENTER -> "called " + recordedSite();
      case SEND, POST, COLLECTIVE, PUT, GET -> "had " + describe(kind, first, second);
      case CHOICE -> "had a request to test";
      default -> "made no further call on this thread";
    };
  }

  private static String describe(EventKind step, int peer, int tag) {
    String rank = peer == EventKind.ANY ? "any rank" : "rank " + peer;
    String envelope = rank + (tag == EventKind.ANY ? " with any tag" : " with tag " + tag);
    return switch (step) {
      case SEND -> "a message to " + envelope;
      case POST -> "a receive or probe from " + envelope;
      case COLLECTIVE ->
          peer < 0 ? "a collective without a root" : "a collective with root " + peer;
      case PUT -> "a write to the window of " + rank;
      default -> "a read from the window of " + rank;
    };
  }

  /** Ends the job with a report of where it differs from the record. Does not return. */
  void diverge(String now, String recorded) {
    process.fail(
        1,
        "huddle: replay: rank %d departs from the record in call number %d of thread \"%s\": %s%s.%nIn the record it %s."
            .formatted(
                process.rank(), calls, Thread.currentThread().getName(), site, now, recorded));
  }
}
