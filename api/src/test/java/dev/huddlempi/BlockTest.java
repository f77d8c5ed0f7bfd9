package dev.huddlempi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BlockTest {
  @Property(tries = 200, seed = "20")
  void blocksAreTheItemsDealtOutInTurn(
      @ForAll @IntRange(max = 60) int items, @ForAll @IntRange(min = 1, max = 9) int parts) {
    int next = 0;
    for (int part = 0; part < parts; part++) {
      int start = next;
      for (int dealt = part; dealt < items; dealt += parts) {
        assertThat(Block.owner(next++, items, parts)).isEqualTo(part);
      }
      assertThat(Block.of(items, parts, part)).isEqualTo(new Block(start, next));
    }
  }

  @Test
  void theLargestCountDoesNotOverflow() {
    assertThat(Block.of(Integer.MAX_VALUE, 7, 6).end()).isEqualTo(Integer.MAX_VALUE);
    assertThat(Block.owner(Integer.MAX_VALUE - 1, Integer.MAX_VALUE, 1)).isZero();
    assertThatThrownBy(() -> Block.owner(5, 5, 2))
        .hasMessageContaining("item 5; the valid range is 0 to 4");
  }
}
