package dev.huddlempi;

import dev.huddlempi.launcher.rank.RankProcess;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers this rank's call sites, so that a message can say where it was sent. Each is a line of a
 * file in the job's directory, which other ranks read only to write a report.
 */
final class SiteBook {
  static final int NONE = 0;

  private static final Map<String, Integer> NUMBERS = new HashMap<>();

  private SiteBook() {}

  /** The number of the call that this thread is in, from 1. */
  static int here() {
    return number(Checking.here());
  }

  private static synchronized int number(String site) {
    Integer known = NUMBERS.get(site);
    if (known != null) {
      return known;
    }
    // A stream, since an interrupt would close a channel.
    try (FileOutputStream out = new FileOutputStream(file(Session.ownProcessId()), true)) {
      out.write((site + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException unwritable) {
      return NONE;
    }
    NUMBERS.put(site, NUMBERS.size() + 1);
    return NUMBERS.size();
  }

  static String lookUp(int processId, int number) {
    String unknown = "a call";
    try (FileInputStream in = new FileInputStream(file(processId))) {
      List<String> sites = new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
      return number > NONE && number <= sites.size() ? sites.get(number - 1) : unknown;
    } catch (IOException ofAnotherJob) {
      return unknown;
    }
  }

  private static File file(int processId) throws IOException {
    Path directory = RankProcess.current().orElseThrow().directory().orElseThrow(IOException::new);
    return directory.resolve("sites-" + processId).toFile();
  }
}
