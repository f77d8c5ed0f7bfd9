package dev.huddlempi.transport.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.transport.unsafe.Addresses;
import dev.huddlempi.transport.unsafe.RawCopy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class AddressesTest {
  private static final int BYTES = 24;

  @Property(tries = 300, seed = "1")
  void aRangeIsFoundIfAndOnlyIfItIsInBounds(
      @ForAll @LongRange(min = -2, max = BYTES + 2) long origin,
      @ForAll @LongRange(min = -2, max = BYTES + 2) long bytes) {
    for (Object buffer :
        List.of(
            new byte[BYTES],
            new boolean[BYTES],
            new char[BYTES / 2],
            new short[BYTES / 2],
            new int[BYTES / 4],
            new float[BYTES / 4],
            new long[BYTES / 8],
            new double[BYTES / 8],
            DoubleBuffer.allocate(5).position(2).slice(),
            ByteBuffer.allocateDirect(BYTES).order(ByteOrder.nativeOrder()).asIntBuffer())) {
      assertThat(Addresses.ofRange(buffer, origin, bytes) != Addresses.NONE)
          .as(buffer.getClass().getName())
          .isEqualTo(origin >= 0 && bytes >= 0 && origin + bytes <= BYTES);
    }
  }

  @Test
  void aSliceOfAnArrayStartsAtItsOffset() {
    DoubleBuffer slice = DoubleBuffer.wrap(new double[] {1, 2, 3, 4}).position(1).slice();
    double[] copy = new double[2];

    RawCopy.copy(
        Addresses.baseOf(slice),
        Addresses.ofRange(slice, 8, 16),
        copy,
        Addresses.ofRange(copy, 0, 16),
        16);

    assertThat(copy).containsExactly(3, 4);
  }

  @Test
  void whatIsNoWritableMemoryHasNoRange() {
    for (Object buffer :
        List.of(
            "text",
            new String[1],
            new int[1][1],
            CharBuffer.wrap("text"),
            ByteBuffer.allocate(8).asReadOnlyBuffer(),
            ByteBuffer.allocateDirect(8).asReadOnlyBuffer())) {
      assertThat(Addresses.ofRange(buffer, 0, 1)).isEqualTo(Addresses.NONE);
    }
  }
}
