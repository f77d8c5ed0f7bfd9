package dev.huddlempi.runtime.rma;

import dev.huddlempi.runtime.check.BufferUse;
import dev.huddlempi.runtime.check.PendingBuffers;
import dev.huddlempi.runtime.communicator.CompositeOperation;
import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Under {@code --check}, the buffers of a window's accesses, which the program must leave alone
 * until the epoch ends or is flushed. What an access fetches reaches its buffer only then.
 */
public final class OriginBuffers {
  /** The buffers of further accesses go unchecked. */
  private static final int MOST_PER_TARGET = 1 << 16;

  private final Endpoint endpoint;
  private final Map<Integer, List<Access>> byTarget = new HashMap<>();

  private record Access(Operation operation, List<BufferUse> uses) {}

  OriginBuffers(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Starts an access by a function that takes the room for its result. */
  public Operation start(
      int target, Region operand, Region result, Function<Region, Operation> access) {
    PendingBuffers.checkFree(operand, false);
    PendingBuffers.checkFree(result, true);
    if (isFull(target)) {
      return access.apply(result);
    }
    String site = CallSite.here();
    BufferUse fetched = new BufferUse(site, result, true);
    List<BufferUse> uses =
        Stream.of(new BufferUse(site, operand, false), fetched)
            .filter(BufferUse::hasBytes)
            .toList();
    Operation started =
        CompositeOperation.distinct(endpoint, access.apply(fetched.stage(result.bytes())));
    PendingBuffers.reserve(uses);
    synchronized (this) {
      byTarget.computeIfAbsent(target, first -> new ArrayList<>()).add(new Access(started, uses));
    }
    return started;
  }

  private synchronized boolean isFull(int target) {
    return byTarget.getOrDefault(target, List.of()).size() >= MOST_PER_TARGET;
  }

  /** The program has a request for an access, whose completion also frees the buffers. */
  public synchronized void addRequest(int target, Operation operation) {
    List<Access> accesses = byTarget.getOrDefault(target, List.of());
    for (int i = accesses.size() - 1; i >= 0; i--) {
      if (accesses.get(i).operation == operation) {
        PendingBuffers.addAccess(operation, accesses.get(i).uses);
        return;
      }
    }
  }

  /** Completes the accesses to a target by a flush, and gives their buffers back. */
  void complete(int target, Runnable flush) {
    // Another thread may start an access during the flush, which then stays incomplete.
    List<BufferUse> uses = take(target);
    try {
      flush.run();
    } finally {
      PendingBuffers.end(uses);
    }
  }

  private synchronized List<BufferUse> take(int target) {
    List<Access> accesses = byTarget.remove(target);
    return accesses == null
        ? List.of()
        : accesses.stream().flatMap(access -> access.uses.stream()).toList();
  }

  /** The call of an access that is not complete yet. */
  public synchronized Optional<String> firstIncomplete() {
    return byTarget.values().stream()
        .flatMap(List::stream)
        .flatMap(access -> access.uses.stream())
        .map(BufferUse::site)
        .findFirst();
  }
}
