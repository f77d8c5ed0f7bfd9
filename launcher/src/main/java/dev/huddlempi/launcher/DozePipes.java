package dev.huddlempi.launcher;

import dev.huddlempi.transport.segment.JobSegment;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;

/** The named pipes through which ranks wake each other within a call. Java cannot make one. */
final class DozePipes {
  private DozePipes() {}

  /** Where there is no {@code mkfifo}, the ranks only yield. */
  static void make(JobSegment segment) {
    List<String> command = new ArrayList<>(List.of("mkfifo", "-m", "600"));
    for (int rank = 0; rank < segment.descriptor().ranks(); rank++) {
      command.add(segment.dozePipe(rank).toString());
    }
    try {
      new ProcessBuilder(command).redirectError(Redirect.DISCARD).start().waitFor();
    } catch (IOException noSuchCommand) {
      // The pipes only add speed.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
