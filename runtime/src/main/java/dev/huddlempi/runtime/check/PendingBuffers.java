package dev.huddlempi.runtime.check;

import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.transport.memory.Footprint;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Under {@code --check}, the requests that the program has yet to complete, and the buffers that it
 * must leave alone until then.
 */
public final class PendingBuffers {
  /** A new buffer is compared with the latest ones only, so that many requests stay cheap. */
  private static final int COMPARED = 256;

  private static final int CHECKSUM_STEP_BYTES = 64 * 1024;

  private static final Map<Operation, List<Use>> OPEN = new LinkedHashMap<>();
  private static final Set<Use> LATEST = new LinkedHashSet<>();

  private PendingBuffers() {}

  private static final class Use {
    final String site = CallSite.here();
    final Region data;
    final Footprint footprint;
    final boolean writes;
    final long checksum;

    /** Where a receive's message waits until the program completes the request. */
    volatile Region staged = Regions.EMPTY;

    Use(Region data, boolean writes) {
      this.data = data;
      this.writes = writes;
      footprint = data.footprint();
      checksum = writes ? 0 : checksum(data);
    }

    Region stage(long messageBytes) {
      staged = Regions.allocate(Math.min(messageBytes, data.bytes()));
      return staged;
    }

    void deliver() {
      Region.copy(staged, 0, data, 0, staged.bytes());
    }
  }

  /** Reports a buffer that a request in flight forbids to read, or to write. */
  public static synchronized void checkFree(Region data, boolean writes) {
    Footprint footprint = data.footprint();
    for (Use use : LATEST) {
      if ((writes || use.writes) && footprint.overlaps(use.footprint)) {
        Checking.failHere(
            "%s memory that %s is still %s. Complete that request first, or use another buffer."
                .formatted(
                    writes ? "receives into" : "sends from",
                    use.site,
                    use.writes ? "receiving into" : "sending from"));
      }
    }
  }

  public static synchronized void add(Operation operation, Region data, boolean writes) {
    checkFree(data, writes);
    add(operation, new Use(data, writes));
  }

  /**
   * Starts a receive whose message reaches the room only when the program completes the request. A
   * program that reads the room too early then finds the old data, every time.
   */
  public static Operation addReceive(Region room, Function<LongFunction<Region>, Operation> start) {
    checkFree(room, true);
    Use use = new Use(room, true);
    Operation receive = start.apply(use::stage);
    add(receive, use);
    return receive;
  }

  private static synchronized void add(Operation operation, Use use) {
    OPEN.put(operation, List.of(use));
    LATEST.add(use);
    if (LATEST.size() > COMPARED) {
      LATEST.remove(LATEST.iterator().next());
    }
  }

  /** From now on, one operation stands for those of several requests. */
  public static synchronized void merge(Operation whole, Operation... parts) {
    List<Use> uses = new ArrayList<>();
    for (Operation part : parts) {
      uses.addAll(Objects.requireNonNullElse(OPEN.remove(part), List.of()));
    }
    if (!uses.isEmpty()) {
      OPEN.put(whole, uses);
    }
  }

  /** The program has learnt that the operation is complete. */
  public static synchronized void complete(Operation operation) {
    for (Use use : OPEN.getOrDefault(operation, List.of())) {
      if (!use.writes && checksum(use.data) != use.checksum) {
        Checking.fail(
            "%sthe buffer of %s was changed before %s completed the send. Change it only afterwards."
                .formatted(JobFailure.rankPrefix(), use.site, CallSite.here()));
      }
    }
    forget(operation).forEach(Use::deliver);
  }

  /** The request has been freed or cancelled, so its message is delivered as soon as it arrives. */
  public static void release(@Nullable Operation operation, Endpoint endpoint) {
    List<Use> uses = forget(operation);
    if (operation == null || uses.isEmpty()) {
      return;
    }
    Runnable deliver = () -> uses.forEach(Use::deliver);
    endpoint.runLocked(
        () -> {
          if (operation.isMet()) {
            deliver.run();
          } else {
            operation.whenDone(deliver);
          }
        });
  }

  private static synchronized List<Use> forget(@Nullable Operation operation) {
    List<Use> uses = Objects.requireNonNullElse(OPEN.remove(operation), List.of());
    uses.forEach(LATEST::remove);
    return uses;
  }

  /** Where each request that is still open was started. */
  public static synchronized List<String> sites() {
    return OPEN.values().stream().map(uses -> uses.get(0).site).toList();
  }

  private static long checksum(Region data) {
    CRC32C checksum = new CRC32C();
    byte[] step = new byte[(int) Math.min(data.bytes(), CHECKSUM_STEP_BYTES)];
    for (long done = 0; done < data.bytes(); done += step.length) {
      int length = (int) Math.min(data.bytes() - done, step.length);
      Region.copy(data, done, Regions.of(step), 0, length);
      checksum.update(step, 0, length);
    }
    return checksum.getValue();
  }
}
