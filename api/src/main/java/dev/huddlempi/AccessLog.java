package dev.huddlempi;

import dev.huddlempi.transport.memory.Footprint;
import dev.huddlempi.transport.memory.Layout;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Under {@code --check}, a window's accesses that are not yet complete, to find conflicts. */
final class AccessLog {
  /** Further pieces of an epoch go unchecked. */
  private static final int MOST_PER_TARGET = 1 << 16;

  private final Comm comm;
  private final Map<Integer, List<Piece>> byTarget = new HashMap<>();

  private enum Effect {
    PUT,
    GET,
    ATOMIC_UPDATE,
    ATOMIC_READ;

    static Effect of(int action) {
      return switch (action) {
        case Action.PUT -> PUT;
        case Action.GET -> GET;
        case Action.NO_OP -> ATOMIC_READ;
        default -> ATOMIC_UPDATE;
      };
    }

    boolean disturbs(Effect other) {
      return this == PUT || (this == ATOMIC_UPDATE && other == GET);
    }
  }

  private record Piece(long low, long high, Effect effect, int origin, int site)
      implements Serializable {}

  AccessLog(Comm comm) {
    this.comm = comm;
  }

  synchronized void add(int target, int action, long offset, @Nullable Layout layout, long bytes) {
    List<Piece> pieces = byTarget.computeIfAbsent(target, first -> new ArrayList<>());
    if (pieces.size() < MOST_PER_TARGET) {
      int site = SiteBook.here();
      for (Footprint.Run run :
          Footprint.runs(offset, layout == null ? Layout.run(bytes) : layout, bytes)) {
        pieces.add(new Piece(run.low(), run.high(), Effect.of(action), comm.rank(), site));
      }
    }
  }

  private synchronized List<Piece> take(int target) {
    return Objects.requireNonNullElseGet(byTarget.remove(target), ArrayList::new);
  }

  /** Compares this rank's accesses to a target with each other; later ones are ordered after. */
  void settle(int target) {
    check(target, take(target));
  }

  void settleAll() {
    IntStream.range(0, comm.size()).forEach(this::settle);
  }

  /** Collective: each rank compares all ranks' accesses to its own window. */
  void fence() {
    if (!comm.isWithinJob()) {
      settleAll();
      return;
    }
    List<List<Piece>> made = IntStream.range(0, comm.size()).mapToObj(this::take).toList();
    List<Piece> suffered = new ArrayList<>();
    comm.objects().alltoall(made).forEach(suffered::addAll);
    check(comm.rank(), suffered);
  }

  private void check(int target, List<Piece> pieces) {
    pieces.sort(Comparator.comparingLong(Piece::low));
    Map<Effect, Piece> furthest = new EnumMap<>(Effect.class);
    for (Piece piece : pieces) {
      for (Piece earlier : furthest.values()) {
        if (earlier.high > piece.low
            && (earlier.effect.disturbs(piece.effect) || piece.effect.disturbs(earlier.effect))) {
          Checking.fail(conflict(target, earlier, piece));
        }
      }
      furthest.merge(piece.effect, piece, (one, other) -> one.high >= other.high ? one : other);
    }
  }

  private String conflict(int target, Piece one, Piece other) {
    return "two accesses in one epoch conflict at bytes %d to %d of rank %d's window:\n%s\n%s\n%s"
        .formatted(
            other.low,
            Math.min(one.high, other.high) - 1,
            target,
            describe(one),
            describe(other),
            "Put a fence or a flush between them, or make both accumulates.");
  }

  private String describe(Piece piece) {
    return "  rank "
        + piece.origin
        + ": "
        + SiteBook.lookUp(comm.group().member(piece.origin), piece.site);
  }
}
