package dev.huddlempi.transport.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random nested layouts against a plain list of byte offsets. */
class LayoutTest {
  private record Sample(Layout layout, int[] offsets) {}

  private static Sample sample(Random random, int depth) {
    int choice = depth == 0 ? 0 : random.nextInt(3);
    if (choice == 0) {
      int bytes = new int[] {0, 1, 3, 4, 8, 12}[random.nextInt(6)];
      int shift = random.nextInt(3) * (random.nextInt(20) - 5);
      return new Sample(
          Layout.run(bytes).shifted(shift), IntStream.range(shift, shift + bytes).toArray());
    }
    Sample inner = sample(random, depth - 1);
    if (choice == 1) {
      int count = random.nextInt(5);
      int stride = random.nextBoolean() ? inner.offsets.length : random.nextInt(120) - 40;
      return new Sample(
          inner.layout.repeated(count, stride),
          IntStream.range(0, count)
              .flatMap(i -> IntStream.of(inner.offsets).map(offset -> offset + i * stride))
              .toArray());
    }
    Sample next = sample(random, depth - 1);
    int shift = random.nextInt(30);
    return new Sample(
        Layout.sequence(List.of(inner.layout, next.layout)).shifted(shift),
        IntStream.concat(IntStream.of(inner.offsets), IntStream.of(next.offsets))
            .map(offset -> offset + shift)
            .toArray());
  }

  @Property(seed = "5", tries = 2000)
  void anyRangeKeepsItsOffsetsThroughTheCodec(@ForAll long seed) {
    Random random = new Random(seed);
    Sample sample = sample(random, 4);
    int from = random.nextInt(sample.offsets.length + 1);
    int[] expected =
        Arrays.copyOfRange(sample.offsets, from, random.nextInt(from, sample.offsets.length + 1));

    Layout range =
        LayoutCodec.decode(LayoutCodec.encode(sample.layout.range(from, expected.length)));

    IntStream.Builder offsets = IntStream.builder();
    range.forEachRun(
        0,
        range.bytes(),
        (offset, at, bytes) ->
            IntStream.range(0, (int) bytes).forEach(i -> offsets.add((int) offset + i)));
    assertThat(offsets.build().toArray()).isEqualTo(expected);
    assertThat(range.isAscending())
        .isEqualTo(
            IntStream.range(1, expected.length).allMatch(i -> expected[i - 1] < expected[i]));
  }

  @Property(seed = "3", tries = 2000)
  void anyRangePacksAndUnpacksTheListedBytes(@ForAll long seed, @ForAll boolean inRows) {
    Random random = new Random(seed);
    Sample sample = sample(random, 4);
    int origin = (int) -Math.min(0, sample.layout.low());
    byte[] memory = new byte[origin + (int) Math.max(0, sample.layout.high())];
    random.nextBytes(memory);
    Region whole = Regions.of(memory);
    int cut = random.nextInt(memory.length + 1);
    Region source =
        inRows
            ? Region.join(List.of(whole.slice(0, cut), whole.slice(cut, memory.length - cut)))
            : whole;
    Region region = source.select(origin, sample.layout);
    assertThat(region.bytes()).isEqualTo(sample.offsets.length);

    int from = random.nextInt(sample.offsets.length + 1);
    byte[] packed = new byte[random.nextInt(sample.offsets.length - from + 1)];
    Region.copy(region, from, Regions.of(packed), 0, packed.length);
    for (int i = 0; i < packed.length; i++) {
      assertThat(packed[i]).isEqualTo(memory[origin + sample.offsets[from + i]]);
    }

    random.nextBytes(packed);
    byte[] expected = memory.clone();
    for (int i = 0; i < packed.length; i++) {
      expected[origin + sample.offsets[from + i]] = packed[i];
    }
    Region.copy(Regions.of(packed), 0, region.slice(from, packed.length), 0, packed.length);
    assertThat(memory).isEqualTo(expected);
  }
}
