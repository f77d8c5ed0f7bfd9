package dev.huddlempi.tests.sweep;

import dev.huddlempi.Buf;
import dev.huddlempi.Datatype;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One buffer of a call, with what it holds before and what all its memory should hold after. */
final class Slot {
  private static final byte UNTOUCHED = 0x5a;

  final Buf buf;
  private final byte[] memory;
  private final byte[] wanted;
  private final Buf wantedBuf;
  private final List<Part> before = new ArrayList<>();
  private final List<Part> after = new ArrayList<>();

  /** Packed items, which differ from one start of a call to the next. */
  interface Content {
    Buf inRound(int round);
  }

  private record Part(int offset, Content content) {
    void writeTo(Buf target, int round) {
      Buf packed = content.inRound(round);
      target.slice(offset, packed.bytes() / target.type().size()).unpack(packed, 0);
    }
  }

  Slot(Shape shape, Datatype element, int items) {
    memory = new byte[shape.memoryBytes(element, items)];
    wanted = new byte[memory.length];
    buf = shape.view(memory, element, items);
    wantedBuf = shape.view(wanted, element, items);
  }

  Slot holding(int offset, Content content) {
    before.add(new Part(offset, content));
    return this;
  }

  Slot expecting(int offset, Content content) {
    after.add(new Part(offset, content));
    return this;
  }

  void load(int round) {
    Arrays.fill(memory, UNTOUCHED);
    before.forEach(part -> part.writeTo(buf, round));
    System.arraycopy(memory, 0, wanted, 0, memory.length);
    after.forEach(part -> part.writeTo(wantedBuf, round));
  }

  void verify() {
    int at = Arrays.mismatch(memory, wanted);
    if (at >= 0) {
      throw new AssertionError(
          "byte %d under %s is %d, not %d".formatted(at, buf, memory[at], wanted[at]));
    }
  }
}
