package dev.huddlempi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class LineSinkTest {
  private static void write(LineSink.Writer writer, String text) {
    writer.write(text.getBytes(UTF_8), text.length());
  }

  @Test
  void aLineThatStaysOpenIsCutRatherThanBlockTheOthers() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    LineSink sink = new LineSink(output, new Object());
    LineSink.Writer slow = sink.new Writer();
    LineSink.Writer other = sink.new Writer();

    write(slow, "working");
    write(other, "one\n");
    write(slow, "...");
    write(slow, " done\n");
    write(other, "two\n");

    assertThat(output.toString(UTF_8)).isEqualTo("working\none\n... done\ntwo\n");
  }
}
