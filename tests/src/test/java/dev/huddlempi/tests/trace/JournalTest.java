package dev.huddlempi.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.OldSummary;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.RunningJob;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Journals that are old, unfinished, cut off or none at all. */
class JournalTest {
  private static final String QUEUE = "19700101F.cq4";
  private static final String LABEL = "huddle-journal.properties";

  @TempDir Path journal;

  private Outcome summary() {
    return Launch.huddle("trace", "summary", journal).run();
  }

  /** Of {@link Farm} on 4 ranks, with what that printed and the journal's summary. */
  private void unpackFormat1() throws IOException {
    try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("format-1.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Files.copy(zip, journal.resolve(entry.getName()));
      }
    }
  }

  @Test
  void aJournalOfFormat1OpensWholeAndReplays() throws IOException {
    unpackFormat1();

    OldSummary.assertAllShownIn(summary().assertSuccess().stdout(), journal.resolve("summary.txt"));
    assertThat(
            Launch.of(Farm.class)
                .ranks(4)
                .options("--replay", journal)
                .run()
                .assertSuccess()
                .stdout())
        .isEqualTo(Files.readString(journal.resolve("output.txt")));
  }

  @Test
  void aCutJournalIsReadUpToTheCutAndLeftAsItIs() throws IOException {
    unpackFormat1();
    byte[] whole = Files.readAllBytes(journal.resolve(QUEUE));
    int end = whole.length;
    while (whole[end - 1] == 0) {
      end--;
    }

    Launch.huddle("trace", "export", journal, "-o", journal.resolve(".").resolve(QUEUE))
        .run()
        .assertFailure(1, "is a part of the journal");
    cutAt(end - 40);
    assertThat(summary().assertFailure(0, "has no end").stdout())
        .contains("no end", "send at Farm.java");
    assertThat(journal.resolve(QUEUE)).hasSize(end - 40);
    cutAt(10);
    summary().assertFailure(1, "is damaged");
  }

  private void cutAt(long length) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(journal.resolve(QUEUE).toFile(), "rw")) {
      file.setLength(length);
    }
  }

  @Test
  void otherDirectoriesAreRefused() throws IOException {
    Launch.huddle("trace", "view", journal.resolve("none"))
        .run()
        .assertFailure(1, "there is no directory");
    summary().assertFailure(1, "is not a journal");
    Files.writeString(journal.resolve(LABEL), "format=3\r\n");
    summary().assertFailure(1, "has format 3", "newer Huddle");
    Files.writeString(journal.resolve(LABEL), "format=1\r\nranks=2\r\n");
    summary().assertFailure(1, QUEUE + " is missing");
  }

  @Test
  void noEventIsLostWhileTheJobRunsOrWhenARankIsKilled() {
    String calls = "on 1 rank: " + (Scenes.FLOOD_MESSAGES + 2) + " calls, ";
    try (RunningJob job =
        Launch.of(Scenes.class).options("--trace", journal).args("flood").start()) {
      long rank = Long.parseLong(job.awaitOutput(output -> output.endsWith("\n")).strip());
      Instant deadline = Instant.now().plusSeconds(60);
      assertThat(
              RunningJob.waitUntil(() -> summary().stdout().contains(calls + "no end"), deadline))
          .isTrue();
      Launch.of(Scenes.class)
          .options("--trace", journal, "--overwrite")
          .run()
          .assertFailure(1, "still writing");

      ProcessHandle.of(rank).orElseThrow().destroyForcibly();
      job.await().assertFailure(1, "SIGKILL");
    }
    assertThat(summary().assertSuccess().stdout())
        .contains(calls + "exit status 1", "SIGKILL")
        .containsPattern("0 +0 +" + Scenes.FLOOD_MESSAGES + " +" + 8 * Scenes.FLOOD_MESSAGES);
  }

  @Test
  void overlappingCallsCountOnceAndARankWithoutFinalizeComputesToTheEnd() {
    Launch.of(Scenes.class).options("--trace", journal).args("overlap").run().assertFailure(9);

    String summary = summary().assertSuccess().stdout();
    Matcher row = Pattern.compile("(?m)^ +0 +([\\d.]+) +([\\d.]+) +[\\d.]+% ").matcher(summary);
    assertThat(row.find()).isTrue();
    Matcher receive = Pattern.compile("([\\d.]+) +1 +recv at").matcher(summary);
    assertThat(receive.find()).isTrue();
    assertThat(Double.parseDouble(row.group(1))).isGreaterThan(0.499);
    assertThat(Double.parseDouble(row.group(2)))
        .isGreaterThanOrEqualTo(Double.parseDouble(receive.group(1)));
  }

  @Test
  void theDialectsCallsKeepTheirNames() throws IOException {
    Path source =
        Files.writeString(
            journal.resolve("Lab.java"),
            """
            class Lab {
              public static void main(String[] args) {
                mpi.MPI.Init(args);
                mpi.MPI.COMM_WORLD.Sendrecv(new int[3], 0, 3, mpi.MPI.INT, 0, 0, new int[3], 0, 3, mpi.MPI.INT, 0, 0);
                mpi.MPI.Finalize();
              }
            }
            """);
    Launch.program(source).options("--trace", journal.resolve("run")).run().assertSuccess();

    assertThat(
            Launch.huddle("trace", "summary", journal.resolve("run"))
                .run()
                .assertSuccess()
                .stdout())
        .contains("3 calls", "Sendrecv at Lab.java:4", "Finalize at Lab.java:5")
        .containsPattern("0 +0 +1 +12");
  }
}
