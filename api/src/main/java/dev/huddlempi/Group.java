package dev.huddlempi;

import dev.huddlempi.runtime.bootstrap.RankRuntime;
import dev.huddlempi.runtime.communicator.ProcessState;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. Immutable. */
public final class Group {
  public static final Group EMPTY = new Group(new int[0]);

  static final int ABSENT = -1;

  private final int[] members;

  /** Ranks from {@code first} towards {@code last}, both inclusive, in steps of {@code stride}. */
  public record Range(int first, int last, int stride) {}

  Group(int[] members) {
    this.members = members;
  }

  public int size() {
    return members.length;
  }

  /** This process's rank, if it is a member. */
  public OptionalInt rank() {
    RankRuntime runtime = RankRuntime.current();
    return runtime == null ? OptionalInt.empty() : found(indexOf(runtime.process.processId));
  }

  /** The rank in another group of the process that has a rank in this one. PROC_NULL stays. */
  public OptionalInt translate(int rank, Group other) {
    return rank == Mpi.PROC_NULL ? OptionalInt.of(rank) : found(other.indexOf(member(rank)));
  }

  private static OptionalInt found(int index) {
    return index == ABSENT ? OptionalInt.empty() : OptionalInt.of(index);
  }

  public Similarity compare(Group other) {
    if (equals(other)) {
      return Similarity.IDENTICAL;
    }
    return size() == other.size() && difference(other).size() == 0
        ? Similarity.SIMILAR
        : Similarity.UNEQUAL;
  }

  /** This group's members, then the other's that are not among them. */
  public Group union(Group other) {
    return new Group(
        IntStream.concat(Arrays.stream(members), Arrays.stream(other.members))
            .distinct()
            .toArray());
  }

  public Group intersection(Group other) {
    return new Group(
        Arrays.stream(members).filter(member -> other.indexOf(member) != ABSENT).toArray());
  }

  public Group difference(Group other) {
    return new Group(
        Arrays.stream(members).filter(member -> other.indexOf(member) == ABSENT).toArray());
  }

  /** The given ranks, in the given order. */
  public Group include(int... ranks) {
    boolean[] seen = new boolean[members.length];
    int[] chosen = new int[ranks.length];
    for (int i = 0; i < ranks.length; i++) {
      chosen[i] = member(ranks[i]);
      if (seen[ranks[i]]) {
        throw ErrorKind.RANK.error("was given rank " + ranks[i] + " twice.");
      }
      seen[ranks[i]] = true;
    }
    return new Group(chosen);
  }

  public Group exclude(int... ranks) {
    return difference(include(ranks));
  }

  public Group includeRanges(Range... ranges) {
    return include(Arrays.stream(ranges).flatMapToInt(this::ranksOf).toArray());
  }

  public Group excludeRanges(Range... ranges) {
    return difference(includeRanges(ranges));
  }

  private IntStream ranksOf(Range range) {
    if (range.stride == 0 || ((long) range.last - range.first) * range.stride < 0) {
      throw ErrorKind.ARG.error(
          "cannot get from rank %s to %s in steps of %s."
              .formatted(range.first, range.last, range.stride));
    }
    long steps = ((long) range.last - range.first) / range.stride;
    ErrorKind.RANK.checkInRange("rank", range.first, size());
    ErrorKind.RANK.checkInRange("rank", range.first + steps * range.stride, size());
    return IntStream.rangeClosed(0, (int) steps).map(step -> range.first + step * range.stride);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Group group && Arrays.equals(members, group.members);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(members);
  }

  @Override
  public String toString() {
    return "group of " + size();
  }

  int member(int rank) {
    ErrorKind.RANK.checkInRange("rank", rank, members.length);
    return members[rank];
  }

  int indexOf(int processId) {
    return ProcessState.rankIn(members, processId);
  }

  /** The members' process ids. The caller must not change them. */
  int[] members() {
    return members;
  }
}
