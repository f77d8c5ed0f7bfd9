package dev.huddlempi.trace.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class EventBufferTest {
  @Property(seed = "8", tries = 300)
  void eventsComeBackAsTheyWent(
      @ForAll EventKind kind,
      @ForAll @Size(EventKind.MAX_NUMBERS) long[] numbers,
      @ForAll @Size(4) String[] texts) {
    EventBuffer bytes = new EventBuffer();
    bytes.add(kind, numbers, texts);
    bytes.add(kind, numbers, texts);

    for (int event = 0; event < 2; event++) {
      long[] readNumbers = new long[kind.numbers];
      String[] readTexts = new String[kind.texts];
      assertThat(bytes.next(readNumbers, readTexts)).isEqualTo(kind);
      assertThat(readNumbers).isEqualTo(Arrays.copyOf(numbers, kind.numbers));
      assertThat(readTexts).isEqualTo(Arrays.copyOf(texts, kind.texts));
    }
    assertThat(bytes.hasNext()).isFalse();
  }

  @Test
  void theEncodingIsTheDocumentedOne() {
    EventBuffer bytes = new EventBuffer();
    bytes.add(EventKind.END, new long[] {300, -1}, "é");

    assertThat(Arrays.copyOf(bytes.array(), bytes.length()))
        .containsExactly(30, 0xd8, 0x04, 1, 4, 0xc3, 0xa9);
  }
}
