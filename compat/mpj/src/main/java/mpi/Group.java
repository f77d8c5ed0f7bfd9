package mpi;

import dev.huddlempi.ErrorClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. */
public class Group {
  private static final int RANGE_FIELDS = 3;

  /** Null for {@link MPI#GROUP_NULL}. */
  private final dev.huddlempi.@Nullable Group members;

  Group(dev.huddlempi.@Nullable Group members) {
    this.members = members;
  }

  static dev.huddlempi.Group api(@Nullable Group group) {
    dev.huddlempi.Group members = MpjErrors.nonNull(group, "a group").members;
    if (members == null) {
      throw MpjErrors.of(ErrorClass.GROUP, "was given MPI.GROUP_NULL.");
    }
    return members;
  }

  public int Size() throws MPIException {
    return api(this).size();
  }

  /** {@link MPI#UNDEFINED} if this process is not a member. */
  public int Rank() throws MPIException {
    return api(this).rank().orElse(MpjConstants.UNDEFINED);
  }

  public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2)
      throws MPIException {
    int[] translated = new int[MpjErrors.nonNull(ranks1, "the ranks").length];
    MpjErrors.run(
        () ->
            Arrays.setAll(
                translated,
                i ->
                    ranks1[i] == MpjConstants.PROC_NULL
                        ? MpjConstants.PROC_NULL
                        : api(group1)
                            .translate(ranks1[i], api(group2))
                            .orElse(MpjConstants.UNDEFINED)));
    return translated;
  }

  public static int Compare(Group group1, Group group2) throws MPIException {
    return MpjConstants.fromApi(api(group1).compare(api(group2)));
  }

  public static Group Union(Group group1, Group group2) throws MPIException {
    return new Group(api(group1).union(api(group2)));
  }

  public static Group Intersection(Group group1, Group group2) throws MPIException {
    return new Group(api(group1).intersection(api(group2)));
  }

  public static Group Difference(Group group1, Group group2) throws MPIException {
    return new Group(api(group1).difference(api(group2)));
  }

  public Group Incl(int[] ranks) throws MPIException {
    return MpjErrors.get(() -> new Group(api(this).include(MpjErrors.nonNull(ranks, "the ranks"))));
  }

  public Group Excl(int[] ranks) throws MPIException {
    return Difference(this, Incl(ranks));
  }

  /** Each range is a first rank, a last rank and a stride. */
  public Group Range_incl(int[][] ranges) throws MPIException {
    dev.huddlempi.Group.Range[] translated =
        new dev.huddlempi.Group.Range[MpjErrors.nonNull(ranges, "the ranges").length];
    for (int i = 0; i < ranges.length; i++) {
      int[] range = MpjErrors.first(RANGE_FIELDS, ranges[i], "numbers of a range");
      translated[i] = new dev.huddlempi.Group.Range(range[0], range[1], range[2]);
    }
    return MpjErrors.get(() -> new Group(api(this).includeRanges(translated)));
  }

  public Group Range_excl(int[][] ranges) throws MPIException {
    return Difference(this, Range_incl(ranges));
  }

  public void free() {}

  /** In MPJ Express's API. Unless it is empty, the JVM queues every instance for finalization. */
  @Override
  @SuppressWarnings({"deprecation", "removal", "Finalize"})
  public void finalize() throws MPIException {}
}
