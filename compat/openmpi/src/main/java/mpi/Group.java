package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.Group.Range;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. */
public final class Group implements Freeable {
  private dev.huddlempi.@Nullable Group api;

  Group(dev.huddlempi.Group api) {
    this.api = api;
  }

  public int getSize() throws MPIException {
    return Errors.call(() -> api().size());
  }

  public int getRank() throws MPIException {
    return Errors.call(() -> api().rank().orElse(MPI.UNDEFINED));
  }

  @Override
  public void free() throws MPIException {
    Errors.run(this::api);
    if (this != MPI.GROUP_EMPTY) {
      api = null;
    }
  }

  public boolean isNull() {
    return api == null;
  }

  public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
    return Errors.call(
        () -> Arrays.stream(ranks1).map(rank -> group1.translate(rank, group2)).toArray());
  }

  private int translate(int rank, Group other) {
    return api().translate(rank, other.api()).orElse(MPI.UNDEFINED);
  }

  public static int compare(Group group1, Group group2) throws MPIException {
    return Errors.call(() -> group1.api().compare(group2.api()).ordinal());
  }

  public static Group union(Group group1, Group group2) throws MPIException {
    return make(() -> group1.api().union(group2.api()));
  }

  public static Group intersection(Group group1, Group group2) throws MPIException {
    return make(() -> group1.api().intersection(group2.api()));
  }

  public static Group difference(Group group1, Group group2) throws MPIException {
    return make(() -> group1.api().difference(group2.api()));
  }

  public Group incl(int[] ranks) throws MPIException {
    return make(() -> api().include(ranks));
  }

  public Group excl(int[] ranks) throws MPIException {
    return make(() -> api().exclude(ranks));
  }

  public Group rangeIncl(int[][] ranges) throws MPIException {
    return make(() -> api().includeRanges(rangesOf(ranges)));
  }

  public Group rangeExcl(int[][] ranges) throws MPIException {
    return make(() -> api().excludeRanges(rangesOf(ranges)));
  }

  private static Range[] rangesOf(int[][] triples) {
    return Arrays.stream(triples)
        .map(triple -> ArrayArgs.first(3, triple, "numbers for each range"))
        .map(triple -> new Range(triple[0], triple[1], triple[2]))
        .toArray(Range[]::new);
  }

  private static Group make(Supplier<dev.huddlempi.Group> maker) throws MPIException {
    return new Group(Errors.call(maker));
  }

  dev.huddlempi.Group api() {
    if (api == null) {
      throw Errors.nullHandle(ErrorClass.GROUP, "a group");
    }
    return api;
  }
}
