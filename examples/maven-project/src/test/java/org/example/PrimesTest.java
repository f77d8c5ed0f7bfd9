package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.huddlempi.Comm;
import dev.huddlempi.junit.MpiTest;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PrimesTest {
  @MpiTest(ranks = {1, 3, 4})
  void everyRankGetsTheWholeCount(Comm world) {
    assertEquals(1229, Primes.countBelow(world, 10_000));
  }

  @MpiTest(ranks = 3, check = true)
  void ranksWithoutNumbersTakePartToo(Comm world) {
    assertEquals(0, Primes.countBelow(world, 2));
    assertEquals(2, Primes.countBelow(world, 4));
  }
}
