package dev.huddlempi.tests.sweep;

import dev.huddlempi.Buf;
import dev.huddlempi.Datatype;

/** How a buffer's items lie in memory. All shapes but the first have two elements per item. */
enum Shape {
  PLAIN,
  CONTIGUOUS,
  GAPPED,
  BACKWARDS,
  STRIDED;

  private static final Shape[] DERIVED = {CONTIGUOUS, GAPPED, BACKWARDS, STRIDED};

  static Shape derived(int number) {
    return DERIVED[number % DERIVED.length];
  }

  /** Enough for the items, and one more that no call may touch. */
  int memoryBytes(Datatype element, int items) {
    return (int) element.extent() * (items + 1) * (this == PLAIN ? 1 : 4);
  }

  Buf view(byte[] memory, Datatype element, int items) {
    Buf all = Buf.of(memory);
    return switch (this) {
      case PLAIN -> all.as(element, items);
      case CONTIGUOUS -> all.as(element.contiguous(2), items);
      case GAPPED -> all.as(element.vector(2, 1, 2), items);
      case BACKWARDS -> all.as(element.indexed(new int[] {1, 1}, new int[] {3, 0}), items);
      case STRIDED -> all.as(element.contiguous(2), 2L * items).strided(items, 1, 2);
    };
  }
}
