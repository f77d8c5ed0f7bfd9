package dev.huddlempi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CodecTest {
  private record Vector(double x, float y) {}

  private record Mixed(byte b, boolean flag, short s, char c, int i, long l, Vector inner) {}

  private record Nothing() {}

  private record Chain(int head, Chain tail) implements Serializable {}

  private record Named(String name) {}

  private record Canonical(int value) implements Serializable {
    private Object readResolve() {
      return new Canonical(Math.abs(value));
    }
  }

  private static Object copy(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Codec.serialization().encode(value, bytes);
    return Codec.serialization().decode(new ByteArrayInputStream(bytes.toByteArray()));
  }

  @Property(tries = 50, seed = "20")
  void anArrayOfRecordsComesBackEqual(@ForAll @IntRange(max = 1000) int length, @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    Mixed[] records = new Mixed[length];
    Arrays.setAll(
        records,
        i -> {
          long bits = random.nextLong();
          Vector inner =
              i % 5 == 0 ? null : new Vector(Double.longBitsToDouble(bits), random.nextFloat());
          return i % 7 == 3
              ? null
              : new Mixed(
                  (byte) bits,
                  random.nextBoolean(),
                  (short) (bits >> 8),
                  (char) (bits >> 24),
                  random.nextInt(),
                  bits,
                  inner);
        });

    assertThat((Mixed[]) copy(records)).isEqualTo(records);
  }

  @Test
  void eachFormComesBackEqual() throws IOException {
    for (Object value :
        Arrays.asList(
            null,
            -7,
            Long.MIN_VALUE,
            -0.0,
            1.5f,
            "",
            "\ud800 unpaired",
            "\u20ac".repeat(21_845),
            "\u20ac".repeat(21_846),
            new Nothing(),
            new Vector(1, 2),
            List.of(new Vector(3, 4), new Block(1, 2)),
            new Chain(1, new Chain(2, null)),
            List.of(1, "a"))) {
      assertThat(copy(value)).isEqualTo(value);
    }
    assertThat(copy(new Canonical(-3))).isEqualTo(new Canonical(3));
  }

  @Test
  void aRecordWithAnObjectMustBeSerializable() {
    assertThatThrownBy(() -> copy(new Named("a")))
        .isInstanceOf(java.io.NotSerializableException.class)
        .hasMessageContaining("Named");
  }
}
