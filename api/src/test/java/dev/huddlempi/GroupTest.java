package dev.huddlempi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.UniqueElements;
import org.junit.jupiter.api.Test;

class GroupTest {
  private static final Group EIGHT = new Group(IntStream.range(0, 8).toArray());

  private static Group of(List<Integer> ranks) {
    return EIGHT.include(ranks.stream().mapToInt(Integer::intValue).toArray());
  }

  @Property(seed = "1", tries = 300)
  void setOperationsKeepTheOrderOfTheFirstGroup(
      @ForAll @Size(max = 6) @UniqueElements List<@IntRange(max = 7) Integer> first,
      @ForAll @Size(max = 6) @UniqueElements List<@IntRange(max = 7) Integer> second) {
    List<Integer> common = new ArrayList<>(first);
    common.retainAll(second);
    List<Integer> rest = new ArrayList<>(first);
    rest.removeAll(second);
    assertThat(of(first).intersection(of(second))).isEqualTo(of(common));
    assertThat(of(first).difference(of(second))).isEqualTo(of(rest));
    assertThat(of(second).union(of(first)))
        .isEqualTo(of(Stream.concat(second.stream(), rest.stream()).toList()));
    assertThat(of(first).compare(of(second)) == Similarity.UNEQUAL)
        .isEqualTo(!Set.copyOf(first).equals(Set.copyOf(second)));
    for (int rank = 0; rank < first.size(); rank++) {
      assertThat(of(first).translate(rank, of(second)).orElse(-1))
          .isEqualTo(second.indexOf(first.get(rank)));
    }
  }

  @Test
  void rangesRunInEitherDirection() {
    Group.Range[] ranges = {new Group.Range(7, 2, -3), new Group.Range(0, 3, 2)};
    assertThat(EIGHT.includeRanges(ranges)).isEqualTo(EIGHT.include(7, 4, 0, 2));
    assertThat(EIGHT.excludeRanges(ranges)).isEqualTo(EIGHT.include(1, 3, 5, 6));
  }

  @Test
  void badRanksAreRefused() {
    assertThatThrownBy(() -> EIGHT.include(8)).hasMessageContaining("8; the valid range is 0 to 7");
    assertThatThrownBy(() -> EIGHT.exclude(1, 1)).hasMessageContaining("rank 1 twice");
    assertThatThrownBy(() -> EIGHT.includeRanges(new Group.Range(0, 3, 0)))
        .hasMessageContaining("steps of 0");
  }

  @Test
  void procNullTranslatesToItself() {
    assertThat(EIGHT.translate(Mpi.PROC_NULL, Group.EMPTY)).hasValue(Mpi.PROC_NULL);
  }
}
