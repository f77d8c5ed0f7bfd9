package dev.huddlempi.launcher.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class LineSinkTest {
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final LineSink sink = new LineSink("a test's stream", output);
  private final LineSink.Writer first = sink.new Writer("", false, true);
  private final LineSink.Writer second = sink.new Writer("", false, false);

  private static void write(LineSink.Writer writer, String text) {
    writer.write(text.getBytes(UTF_8), 0, text.length());
  }

  private String shownAfter(int ticks) {
    for (int i = 0; i < ticks; i++) {
      sink.tick();
    }
    return output.toString(UTF_8);
  }

  @Test
  void aLineThatStaysOpenIsCutRatherThanBlockTheOthers() {
    write(first, "working");
    assertThat(shownAfter(2)).isEqualTo("working");
    write(second, "one\n");
    assertThat(shownAfter(LineSink.MAX_WAIT_TICKS - 1)).isEqualTo("working");
    assertThat(shownAfter(1)).isEqualTo("working\none\n");

    write(first, "...");
    write(first, " done\n");
    write(second, "two\n");
    assertThat(shownAfter(1)).isEqualTo("working\none\n... done\ntwo\n");
  }

  @Test
  void theEndOfAnOpenLineComesBeforeTheLinesThatWaitForIt() {
    write(second, "\r10%");
    assertThat(shownAfter(2)).isEqualTo("\r10%");
    write(first, "result\n");
    write(second, "\r100%\n");
    assertThat(shownAfter(1)).isEqualTo("\r10%\r100%\nresult\n");
  }

  @Test
  void dotsShowOnceTheOthersAreSilent() {
    write(second, "..");
    for (int line = 0; line < 100; line++) {
      write(first, "x\n");
      assertThat(shownAfter(5)).doesNotContain(".");
    }
    assertThat(shownAfter(20)).endsWith("x\n..");
  }
}
