package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.huddlempi.Comm;
import dev.huddlempi.junit.MpiTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntegralTest {
  @ParameterizedTest
  @CsvSource({"1, 6.75", "3, 8.75"})
  @MpiTest(ranks = {1, 3})
  void fewStripsGiveTheAreaWorkedOutByHand(int strips, double area, Comm world) {
    assertEquals(area, Integral.area(world, strips));
  }
}
