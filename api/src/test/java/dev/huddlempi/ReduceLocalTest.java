package dev.huddlempi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ReduceLocalTest {
  @Test
  void theLeftOperandComesFirstAndIsLeftAlone() {
    int[] left = {10, 20, 30};
    int[] right = {1, -1, 2, -1, 3};
    Op.ofInts((a, b) -> a - b).reduceLocal(Buf.of(left), Buf.of(right).strided(3, 1, 2));
    assertThat(left).containsExactly(10, 20, 30);
    assertThat(right).containsExactly(9, -1, 18, -1, 27);
  }

  @Test
  void unsignedAndComplexTypesHaveTheirOwnArithmetic() {
    long[] unsigned = {1};
    Op.MAX.reduceLocal(
        Buf.of(new long[] {-1}).as(Datatype.UNSIGNED_LONG),
        Buf.of(unsigned).as(Datatype.UNSIGNED_LONG));
    assertThat(unsigned).containsExactly(-1);
    double[] complex = {3, 4};
    Op.PROD.reduceLocal(
        Buf.of(new double[] {1, 2}).as(Datatype.DOUBLE_COMPLEX),
        Buf.of(complex).as(Datatype.DOUBLE_COMPLEX));
    assertThat(complex).containsExactly(-5, 10);
  }

  @Test
  void operandsThatDoNotFitTogetherAreRefused() {
    Buf ints = Buf.of(new int[2]);
    assertThatThrownBy(() -> Op.SUM.reduceLocal(ints, ints.from(1)))
        .hasMessageContaining("8 bytes");
    assertThatThrownBy(() -> Op.SUM.reduceLocal(ints, Buf.of(new float[2])))
        .hasMessageContainingAll("2 ints", "2 floats");
    assertThatThrownBy(() -> Op.MINLOC.reduceLocal(ints, ints))
        .hasMessageContaining("MINLOC to int");
  }
}
