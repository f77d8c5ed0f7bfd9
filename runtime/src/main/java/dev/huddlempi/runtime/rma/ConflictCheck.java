package dev.huddlempi.runtime.rma;

import dev.huddlempi.runtime.check.CallSiteFile;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Phase;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.InternalCollectives;
import dev.huddlempi.runtime.datatype.Overlap;
import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.segment.JobSegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Under {@code --check}, remembers a window's accesses until they are complete, and reports two
 * that conflict.
 */
final class ConflictCheck {
  /** Further pieces of an epoch go unchecked. */
  private static final int MOST_PER_TARGET = 1 << 16;

  private final CommunicatorState comm;
  private final Map<Integer, List<Piece>> byTarget = new HashMap<>();

  /** Accesses under shared locks, kept beyond their epoch for a comparison with other ranks'. */
  private final Map<Integer, List<Piece>> underSharedLock = new HashMap<>();

  private enum Effect {
    PUT,
    GET,
    ATOMIC_UPDATE,
    ATOMIC_READ;

    static Effect of(int operation) {
      return switch (operation) {
        case WindowOperation.PUT -> PUT;
        case WindowOperation.GET -> GET;
        case WindowOperation.NO_OP -> ATOMIC_READ;
        default -> ATOMIC_UPDATE;
      };
    }

    boolean conflictsWith(Effect other) {
      return this == PUT || (this == ATOMIC_UPDATE && other == GET);
    }
  }

  /** {@code phase} is the origin's {@link Phase} if it holds a shared lock, and else NONE. */
  private record Piece(long low, long high, Effect effect, int origin, int site, long phase) {
    static final int WORDS = 5;

    LongStream words() {
      return LongStream.of(low, high, effect.ordinal(), site, phase);
    }

    static Piece of(long[] words, int at, int origin) {
      return new Piece(
          words[at],
          words[at + 1],
          Effect.values()[(int) words[at + 2]],
          origin,
          (int) words[at + 3],
          words[at + 4]);
    }
  }

  ConflictCheck(CommunicatorState comm) {
    this.comm = comm;
  }

  synchronized void add(
      int target, int operation, long offset, @Nullable Layout layout, long bytes, long phase) {
    List<Piece> pieces = byTarget.computeIfAbsent(target, first -> new ArrayList<>());
    if (pieces.size() < MOST_PER_TARGET) {
      int site = CallSiteFile.here();
      for (Overlap.Run run :
          Overlap.runs(offset, layout == null ? Layout.run(bytes) : layout, bytes)) {
        pieces.add(
            new Piece(run.low(), run.high(), Effect.of(operation), comm.rank(), site, phase));
      }
    }
  }

  private synchronized List<Piece> take(int target) {
    return Objects.requireNonNullElseGet(byTarget.remove(target), ArrayList::new);
  }

  /** Compares this rank's accesses to a target with each other; later ones are ordered after. */
  synchronized void checkOwn(int target) {
    List<Piece> pieces = take(target);
    check(target, pieces);
    List<Piece> kept = underSharedLock.computeIfAbsent(target, first -> new ArrayList<>());
    pieces.stream()
        .filter(piece -> piece.phase != Phase.NONE)
        .limit(MOST_PER_TARGET - kept.size())
        .forEach(kept::add);
  }

  /** Collective: each rank compares all ranks' accesses to its own window. */
  void fence() {
    if (!comm.isWithinJob()) {
      IntStream.range(0, comm.size()).forEach(this::checkOwn);
      return;
    }
    long[][] made = new long[comm.size()][];
    Arrays.setAll(made, this::takeForFence);
    checkExposure(InternalCollectives.alltoall(comm, made));
  }

  private synchronized long[] takeForFence(int target) {
    List<Piece> pieces = take(target);
    pieces.addAll(Objects.requireNonNullElse(underSharedLock.remove(target), List.of()));
    return wordsOf(pieces);
  }

  /** What an origin tells its target when it calls complete. */
  long[] takeForComplete(int target) {
    List<Piece> pieces = take(target);
    check(target, pieces);
    return comm.isWithinJob() ? wordsOf(pieces) : new long[0];
  }

  private static long[] wordsOf(List<Piece> pieces) {
    return pieces.stream().flatMapToLong(Piece::words).toArray();
  }

  /** Compares the accesses to this rank's window. Row i holds those of rank i. */
  void checkExposure(long[][] received) {
    Map<Long, List<Piece>> byPhase = new LinkedHashMap<>();
    for (int origin = 0; origin < received.length; origin++) {
      for (int at = 0; at < received[origin].length; at += Piece.WORDS) {
        Piece piece = Piece.of(received[origin], at, origin);
        byPhase.computeIfAbsent(piece.phase, first -> new ArrayList<>()).add(piece);
      }
    }
    byPhase.values().forEach(pieces -> check(comm.rank(), pieces));
  }

  private void check(int target, List<Piece> pieces) {
    pieces.sort(Comparator.comparingLong(Piece::low));
    Map<Effect, Piece> furthest = new EnumMap<>(Effect.class);
    for (Piece piece : pieces) {
      for (Piece earlier : furthest.values()) {
        if (earlier.high > piece.low
            && (earlier.effect.conflictsWith(piece.effect)
                || piece.effect.conflictsWith(earlier.effect))) {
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
            JobSegment.rankOf(comm.members[target]),
            describe(one),
            describe(other),
            one.origin != other.origin && one.phase != Phase.NONE
                ? "Shared locks do not keep them apart. Use exclusive locks, or make both accumulates."
                : "Put a fence or a flush between them, or make both accumulates.");
  }

  private String describe(Piece piece) {
    return "  " + CallSiteFile.describe(comm.members[piece.origin], piece.site);
  }
}
