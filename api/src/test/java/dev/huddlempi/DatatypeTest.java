package dev.huddlempi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DatatypeTest {
  @Provide
  Arbitrary<ModelType> types() {
    return Arbitraries.randomValue(random -> ModelType.random(random, random.nextInt(1, 4)));
  }

  private static long[] byteOffsets(List<ModelType.Element> elements) {
    return elements.stream()
        .flatMapToLong(at -> LongStream.range(at.offset(), at.offset() + at.bytes()))
        .toArray();
  }

  @Property(seed = "1", tries = 3000)
  void boundsFollowTheTypeMap(@ForAll("types") ModelType map) {
    long[] offsets = byteOffsets(map.elements());
    long first = LongStream.of(offsets).min().orElse(0);
    Datatype type = map.type();
    assertThat(type.size()).isEqualTo(offsets.length);
    assertThat(type.lowerBound()).isEqualTo(map.lowerBound());
    assertThat(type.extent()).isEqualTo(map.extent());
    assertThat(type.trueLowerBound()).isEqualTo(first);
    assertThat(type.trueExtent()).isEqualTo(LongStream.of(offsets).max().orElse(-1) + 1 - first);
  }

  @Property(seed = "2", tries = 2000)
  void packAndUnpackTouchTheListedBytesInOrder(
      @ForAll("types") ModelType map, @ForAll @IntRange(max = 3) int count) {
    long[] offsets = byteOffsets(map.elementsOf(count));
    int origin = (int) -Math.min(0, LongStream.of(offsets).min().orElse(0));
    int end = origin + (int) LongStream.of(offsets).max().orElse(-1) + 1;
    byte[] memory = new byte[Math.max(origin, end)];
    byte[] packed = new byte[1 + offsets.length];
    new Random(0).nextBytes(memory);
    Buf buf = Buf.of(memory).as(map.type(), count, origin);

    assertThat(buf.pack(Buf.of(packed), 1)).isEqualTo(packed.length);
    byte[] wanted = new byte[packed.length];
    for (int i = 0; i < offsets.length; i++) {
      wanted[1 + i] = memory[origin + (int) offsets[i]];
    }
    assertThat(packed).isEqualTo(wanted);

    new Random(1).nextBytes(packed);
    wanted = memory.clone();
    for (int i = 0; i < offsets.length; i++) {
      wanted[origin + (int) offsets[i]] = packed[1 + i];
    }
    assertThat(buf.unpack(Buf.of(packed), 1)).isEqualTo(packed.length);
    assertThat(memory).isEqualTo(wanted);

    if (offsets.length > 0) {
      assertThatThrownBy(() -> Buf.of(new byte[end - 1]).as(map.type(), count, origin))
          .isInstanceOf(MpiException.class);
    }
  }

  @Property(seed = "3", tries = 500)
  void aStatusCountsWholeElementsOnly(@ForAll("types") ModelType map) {
    long bytes = 0;
    long elements = 0;
    for (ModelType.Element element : map.elementsOf(2)) {
      if (element.bytes() > 1) {
        assertThat(Status.OF_MESSAGE.of(0, 0, bytes + 1, 0).elements(map.type())).isEqualTo(-1);
      }
      bytes += element.bytes();
      elements++;
      assertThat(Status.OF_MESSAGE.of(0, 0, bytes, 0).elements(map.type())).isEqualTo(elements);
      assertThat(map.type().map.signature.bytesOf(elements)).isEqualTo(bytes);
    }
  }

  @Test
  void pairsAreLaidOutAsInC() {
    assertThat(
            Stream.of(
                    Datatype.SHORT_INT, Datatype.FLOAT_INT, Datatype.LONG_INT, Datatype.DOUBLE_INT)
                .map(pair -> pair.size() + " in " + pair.extent()))
        .containsExactly("6 in 8", "8 in 8", "12 in 16", "12 in 16");
  }

  @Test
  void aTypeMayDescribeMoreThanTwoGibibytes() {
    Datatype huge = Datatype.DOUBLE.vector(1L << 31, 2, 3);
    assertThat(huge.size()).isEqualTo(1L << 35);
    assertThat(huge.extent()).isEqualTo(24 * (1L << 31) - 8);
  }

  @Test
  void impossibleTypesAreRefused() {
    assertThatThrownBy(() -> Datatype.INT.contiguous(-1)).hasMessageContaining("a count of -1");
    assertThatThrownBy(() -> Datatype.INT.vector(1L << 40, 1L << 40, 1))
        .hasMessageContaining("describes more than");
    assertThatThrownBy(() -> Datatype.INT.indexed(new int[2], new int[1]))
        .hasMessageContaining("1 displacements for 2 block lengths");
    assertThatThrownBy(
            () ->
                Datatype.INT.subarray(
                    new int[] {4}, new int[] {3}, new int[] {2}, Datatype.Order.ROW_MAJOR))
        .hasMessageContaining("start 2; the valid range is 0 to 1");
    assertThatThrownBy(
            () -> Stream.iterate(Datatype.INT, type -> type.contiguous(1)).limit(1000).toList())
        .hasMessageContaining("deeper than the limit of 256");
  }
}
