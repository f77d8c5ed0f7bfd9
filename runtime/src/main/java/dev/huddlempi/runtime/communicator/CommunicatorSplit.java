package dev.huddlempi.runtime.communicator;

import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Splits and merges communicators, by one allgather of each rank's colour, key and new context. */
public final class CommunicatorSplit {
  private static final int COLOR = 0;
  private static final int KEY = 1;
  private static final int CONTEXT = 2;
  private static final long NO_COLOR = Long.MIN_VALUE;

  private final CommunicatorState parent;
  private final long color;
  private final long[][] choices;

  private CommunicatorSplit(CommunicatorState parent, long color, int key) {
    this.parent = parent;
    this.color = color;
    choices = InternalCollectives.allgather(parent, color, key, parent.process.contexts.next());
  }

  /** Collective. Null for a rank without a colour, or with one that the remote group lacks. */
  public static @Nullable CommunicatorState split(
      CommunicatorState parent, OptionalInt color, int key) {
    var split = new CommunicatorSplit(parent, color.isPresent() ? color.getAsInt() : NO_COLOR, key);
    int[] local = split.withOwnColor(parent.members);
    int[] remote = parent.team.isInter() ? split.withOwnColor(parent.peers) : local;
    return color.isEmpty() || remote.length == 0 ? null : split.create(local, remote);
  }

  /** Collective: an intracommunicator of all ranks, of both groups if there are two. */
  public static CommunicatorState merge(CommunicatorState parent, int key) {
    var split = new CommunicatorSplit(parent, 0, key);
    int[] all = split.withOwnColor(parent.bothGroups);
    return split.create(all, all);
  }

  /** The members of a group that have chosen this rank's colour, by key and then by rank. */
  private int[] withOwnColor(int[] group) {
    return Arrays.stream(group)
        .filter(member -> choiceOf(member)[COLOR] == color)
        .boxed()
        .sorted(Comparator.comparingLong(member -> choiceOf(member)[KEY]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private CommunicatorState create(int[] local, int[] remote) {
    long context = choiceOf(Math.min(local[0], remote[0]))[CONTEXT];
    return new CommunicatorState(parent.process, context, local, remote);
  }

  private long[] choiceOf(int member) {
    return choices[ProcessState.rankIn(parent.bothGroups, member)];
  }
}
