package dev.huddlempi.launcher.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.launcher.protocol.WriteOrderLog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputMergerTest {
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final LineSink sink = new LineSink("a test's stream", output);

  private OutputMerger.Pipe open(OutputMerger merger, int number) {
    return merger.open(number, List.of(sink.new Writer("", false, false)));
  }

  private static void receive(OutputMerger.Pipe pipe, String text) throws InterruptedException {
    pipe.receive(text.getBytes(UTF_8), text.length());
  }

  @Test
  void linesLeaveAsTheyWereAnnouncedAndNoneDependsOnThat(@TempDir Path directory)
      throws IOException, InterruptedException {
    WriteOrderLog log = WriteOrderLog.create(directory.resolve("log"));
    OutputMerger merger = new OutputMerger(log);
    OutputMerger.Pipe slow = open(merger, 0);
    OutputMerger.Pipe fast = open(merger, 2);
    OutputMerger.Pipe killed = open(merger, 4);
    for (int pipe : new int[] {0, 2, 0, 4, 2}) {
      log.append(pipe, 2);
    }

    receive(fast, "b\nd\nunannounced\n");
    assertThat(output.toString(UTF_8)).isEmpty();
    receive(slow, "a\nc\n");
    assertThat(output.toString(UTF_8)).isEqualTo("a\nb\nc\n");
    killed.end();
    assertThat(output.toString(UTF_8)).isEqualTo("a\nb\nc\nd\nunannounced\n");
  }

  @Test
  void theLogKeepsEveryEntryOfRacingWriters(@TempDir Path directory)
      throws IOException, InterruptedException {
    WriteOrderLog log = WriteOrderLog.create(directory.resolve("log"));
    int entries = 30_000;
    List<Thread> writers = new ArrayList<>();
    for (int pipe : new int[] {0, 1, 2}) {
      writers.add(
          new Thread(
              () -> {
                for (int length = 1; length <= entries; length++) {
                  log.append(pipe, length);
                }
              }));
    }
    writers.forEach(Thread::start);

    int[] last = new int[writers.size()];
    for (int taken = 0; taken < entries * last.length; ) {
      long entry = log.poll();
      if (entry != WriteOrderLog.NONE) {
        assertThat(WriteOrderLog.lengthOf(entry)).isEqualTo(++last[WriteOrderLog.pipeOf(entry)]);
        taken++;
      }
    }
    for (Thread writer : writers) {
      writer.join();
    }
    assertThat(log.poll()).isEqualTo(WriteOrderLog.NONE);
  }
}
