package dev.huddlempi.runtime.rma;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Receive;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Serves requests for this rank's part of a window, one at a time, as a continuation of progress:
 * on the progress thread when the program is not in MPI. It must not throw.
 */
public final class WindowServer {
  /** Attached buffers get addresses this far apart, so that overrunning one reaches no other. */
  private static final long ADDRESS_GAP = 4096;

  /**
   * Shared locks may pass a waiting exclusive one, since their holders may wait for each other; but
   * ranks that poll must not keep it out for good.
   */
  private static final int MOST_OVERTAKINGS = 1024;

  private final Channel channel;
  private final NavigableMap<Long, Region> memory = new ConcurrentSkipListMap<>();
  private final AtomicLong nextAddress = new AtomicLong(ADDRESS_GAP);
  private final WindowOperation operations = new WindowOperation();
  private final Map<Integer, long[]> refusals = new HashMap<>();
  private final Map<Integer, Boolean> exclusiveByHolder = new HashMap<>();
  private final List<LockRequest> lockRequests = new ArrayList<>();
  private int overtakings;
  private @Nullable Receive listening;
  private byte[] request = new byte[0];

  private record LockRequest(int rank, boolean exclusive) {}

  /** {@code part} is null for a dynamic window. */
  WindowServer(Channel channel, @Nullable Region part) {
    this.channel = channel;
    if (part != null) {
      memory.put(0L, part);
    }
    channel.endpoint().runLocked(this::listen);
  }

  public long attach(Region region) {
    long address = nextAddress.getAndAdd((region.bytes() / ADDRESS_GAP + 2) * ADDRESS_GAP);
    memory.put(address, region);
    return address;
  }

  public boolean detach(long address) {
    return memory.remove(address) != null;
  }

  void stop() {
    // The progress thread may have answered the last request, and not yet posted the next receive.
    channel.endpoint().runLocked(() -> requireNonNull(listening).cancel());
  }

  private void listen() {
    while (true) {
      Receive next = channel.startReceive(this::room, Channel.ANY, WindowProtocol.REQUEST_TAG);
      listening = next;
      if (!next.isMet()) {
        next.whenDone(
            () -> {
              if (!next.wasCancelled()) {
                serve(next);
                listen();
              }
            });
        return;
      }
      serve(next);
    }
  }

  private Region room(long bytes) {
    if (request.length < bytes) {
      request = new byte[(int) bytes];
    }
    return Regions.of(request);
  }

  private void serve(Receive received) {
    int origin = received.source();
    LongBuffer words = ByteBuffer.wrap(request).order(ByteOrder.nativeOrder()).asLongBuffer();
    int action = (int) words.get(WindowProtocol.ACTION);
    switch (action) {
      case WindowProtocol.LOCK_SHARED, WindowProtocol.LOCK_EXCLUSIVE -> {
        lockRequests.add(new LockRequest(origin, action == WindowProtocol.LOCK_EXCLUSIVE));
        grantLocks();
      }
      case WindowProtocol.UNLOCK -> {
        exclusiveByHolder.remove(origin);
        confirm(origin);
        grantLocks();
      }
      case WindowProtocol.FLUSH -> confirm(origin);
      case WindowProtocol.ACKNOWLEDGE -> reply(origin, Regions.EMPTY);
      default -> access(origin, words, received.messageBytes());
    }
  }

  private void grantLocks() {
    boolean exclusiveWaits = false;
    for (Iterator<LockRequest> waiting = lockRequests.iterator(); waiting.hasNext(); ) {
      LockRequest wanted = waiting.next();
      boolean mayShare =
          !exclusiveByHolder.containsValue(true)
              && (!exclusiveWaits || overtakings < MOST_OVERTAKINGS);
      if (wanted.exclusive ? exclusiveByHolder.isEmpty() : mayShare) {
        waiting.remove();
        overtakings = exclusiveWaits ? overtakings + 1 : 0;
        exclusiveByHolder.put(wanted.rank, wanted.exclusive);
        channel.startSend(Regions.EMPTY, wanted.rank, WindowProtocol.GRANT_TAG, 0, false, false);
      } else {
        exclusiveWaits |= wanted.exclusive;
      }
    }
  }

  private void confirm(int origin) {
    long[] refused = refusals.remove(origin);
    reply(origin, refused == null ? Regions.EMPTY : Regions.of(refused));
  }

  private void access(int origin, LongBuffer words, long requestBytes) {
    long low = words.get(WindowProtocol.LOW);
    long high = words.get(WindowProtocol.HIGH);
    boolean wantsResult = words.get(WindowProtocol.WANTS_RESULT) != 0;
    Map.Entry<Long, Region> below = memory.floorEntry(low);
    Region result = Regions.EMPTY;
    if (below == null || high - below.getKey() > below.getValue().bytes()) {
      refusals.putIfAbsent(origin, new long[] {low, high});
    } else {
      List<Layout> runs = new ArrayList<>();
      words.position(WindowProtocol.HEADER_LONGS);
      while (runs.size() < words.get(WindowProtocol.RUNS)) {
        long offset = words.get();
        runs.add(Layout.run(words.get()).shifted(offset));
      }
      Region target = below.getValue().select(-below.getKey(), Layout.sequence(runs));
      long operandStart = (long) words.position() * Long.BYTES;
      Region operand = Regions.of(request).slice(operandStart, requestBytes - operandStart);
      result = wantsResult ? Regions.allocate(target.bytes()) : result;
      operations.apply(
          (int) words.get(WindowProtocol.ACTION), target, 0, target.bytes(), operand, result);
    }
    if (wantsResult) {
      reply(origin, result);
    }
  }

  private void reply(int origin, Region data) {
    channel.startSend(data, origin, WindowProtocol.REPLY_TAG, 0, false, false);
  }
}
