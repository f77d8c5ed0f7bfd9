package dev.huddlempi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DimsCreateTest {
  @Test
  void theExamplesOfTheStandardHold() {
    assertThat(CartComm.dimsCreate(6, 0, 0)).containsExactly(3, 2);
    assertThat(CartComm.dimsCreate(7, 0, 0)).containsExactly(7, 1);
    assertThat(CartComm.dimsCreate(6, 0, 3, 0)).containsExactly(2, 3, 1);
    assertThatThrownBy(() -> CartComm.dimsCreate(7, 0, 3, 0)).hasMessageContaining("7 ranks");
  }

  @Test
  void threeDimensionsAreAsCloseAsAnyThatASearchFinds() {
    for (int ranks = 1; ranks <= 1000; ranks++) {
      int leastSpread = ranks;
      for (int small = 1; small * small * small <= ranks; small++) {
        for (int middle = small; small * middle * middle <= ranks; middle++) {
          if (ranks % (small * middle) == 0) {
            leastSpread = Math.min(leastSpread, ranks / small / middle - small);
          }
        }
      }
      int[] dims = CartComm.dimsCreate(ranks, 0, 0, 0);
      assertThat(dims[0] * dims[1] * dims[2]).isEqualTo(ranks);
      assertThat(dims[1]).isBetween(dims[2], dims[0]);
      assertThat(dims[0] - dims[2]).as("spread for %d ranks", ranks).isEqualTo(leastSpread);
    }
  }

  @Test
  @Timeout(20)
  void largeNumbersAndManyDimensionsAreFactored() {
    assertThat(CartComm.dimsCreate(Integer.MAX_VALUE, 0, 0)).containsExactly(Integer.MAX_VALUE, 1);
    assertThat(CartComm.dimsCreate(1 << 30, new int[30])).containsOnly(2);
    assertThat(CartComm.dimsCreate(2_095_133_040, new int[8])[0]).isEqualTo(19);
    assertThat(CartComm.dimsCreate(1)).isEmpty();
  }
}
