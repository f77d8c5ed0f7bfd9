package dev.huddlempi.runtime.check;

import dev.huddlempi.runtime.datatype.Overlap;
import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Region.Footprint;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Under {@code --check}, the requests that the program has yet to complete, and the buffers that it
 * must leave alone until then.
 */
public final class PendingBuffers {
  /** A new buffer is compared with the latest ones only, so that many requests stay cheap. */
  private static final int COMPARED = 256;

  private static final Map<Operation, Open> OPEN = new LinkedHashMap<>();
  private static final Set<BufferUse> LATEST = new LinkedHashSet<>();

  private PendingBuffers() {}

  /** A request. With {@code inEpoch}, a window ends the uses if the program frees the request. */
  private record Open(String site, List<BufferUse> uses, boolean inEpoch) {}

  /** Reports a buffer that a call in flight forbids to read, or to write. */
  public static synchronized void checkFree(Region data, boolean writes) {
    Footprint footprint = data.footprint();
    for (BufferUse use : LATEST) {
      if ((writes || use.writes) && Overlap.between(footprint, use.footprint)) {
        Checking.failHere(
            "%s memory that %s is still %s. Complete that call first, or use another buffer."
                .formatted(
                    writes ? "receives into" : "sends from",
                    use.site,
                    use.writes ? "receiving into" : "sending from"));
      }
    }
  }

  /** Keeps other calls from the buffers, until {@link #end} or the completion of their request. */
  public static synchronized void reserve(List<BufferUse> uses) {
    LATEST.addAll(uses);
    while (LATEST.size() > COMPARED) {
      LATEST.remove(LATEST.iterator().next());
    }
  }

  public static void add(Operation operation, Region data, boolean writes) {
    checkFree(data, writes);
    add(operation, List.of(new BufferUse(CallSite.here(), data, writes)));
  }

  public static synchronized void add(Operation operation, List<BufferUse> uses) {
    reserve(uses);
    OPEN.put(operation, new Open(uses.isEmpty() ? CallSite.here() : uses.get(0).site, uses, false));
  }

  /** The request of a window's access, whose buffers the window has reserved. */
  public static synchronized void addAccess(Operation operation, List<BufferUse> uses) {
    OPEN.put(operation, new Open(CallSite.here(), uses, true));
  }

  /** Starts a receive whose message reaches the room only when the program completes it. */
  public static Operation addReceive(Region room, Function<LongFunction<Region>, Operation> start) {
    checkFree(room, true);
    BufferUse use = new BufferUse(CallSite.here(), room, true);
    Operation receive = start.apply(use::stage);
    add(receive, List.of(use));
    return receive;
  }

  /** From now on, one operation stands for those of several requests. */
  public static synchronized void merge(Operation whole, Operation... parts) {
    List<BufferUse> uses = new ArrayList<>();
    for (Operation part : parts) {
      Open open = OPEN.remove(part);
      if (open != null) {
        uses.addAll(open.uses);
      }
    }
    if (!uses.isEmpty()) {
      add(whole, uses);
    }
  }

  /** The program has learnt that the operation is complete. */
  public static void complete(Operation operation) {
    Open open = remove(operation);
    if (open != null) {
      end(open.uses);
    }
  }

  /** Gives buffers back to the program, and reports one that it has changed meanwhile. */
  public static void end(List<BufferUse> uses) {
    uses.forEach(BufferUse::checkUnchanged);
    unreserve(uses);
    uses.forEach(BufferUse::end);
  }

  /** The request has been freed or cancelled, so its message is delivered as soon as it arrives. */
  public static void release(@Nullable Operation operation, Endpoint endpoint) {
    Open open = remove(operation);
    if (operation == null || open == null || open.inEpoch) {
      return;
    }
    unreserve(open.uses);
    Runnable deliver = () -> open.uses.forEach(BufferUse::end);
    endpoint.runLocked(
        () -> {
          if (operation.isMet()) {
            deliver.run();
          } else {
            operation.whenDone(deliver);
          }
        });
  }

  private static synchronized @Nullable Open remove(@Nullable Operation operation) {
    return OPEN.remove(operation);
  }

  private static synchronized void unreserve(List<BufferUse> uses) {
    uses.forEach(LATEST::remove);
  }

  /** A sentence that says where a request was started, or empty if that is not known. */
  public static synchronized String noteOnStart(@Nullable Operation operation) {
    Open open = OPEN.get(operation);
    return open == null ? "" : "\n  It is active since " + JobFailure.rankPrefix() + open.site;
  }

  /** Where each request that is still open was started. */
  public static synchronized List<String> sites() {
    return OPEN.values().stream().map(Open::site).toList();
  }
}
