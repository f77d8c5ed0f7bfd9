package dev.huddlempi.runtime.check;

import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.segment.JobSegment;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers this rank's call sites, so that a message can say where it was sent. Each is a line of a
 * file in the job's directory, which other ranks read only to write a report.
 */
public final class CallSiteFile {
  public static final int NONE = 0;

  private static final Map<String, Integer> NUMBERS = new HashMap<>();

  private CallSiteFile() {}

  /** The number of the call that this thread is in, from 1. */
  public static int here() {
    return number(CallSite.here());
  }

  static synchronized int number(String site) {
    Integer known = NUMBERS.get(site);
    if (known != null) {
      return known;
    }
    // This uses a stream, because an interrupt would close a FileChannel.
    try (FileOutputStream out = new FileOutputStream(file(ownProcessId()), true)) {
      out.write((site + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException unwritable) {
      return NONE;
    }
    NUMBERS.put(site, NUMBERS.size() + 1);
    return NUMBERS.size();
  }

  public static String lookUp(int processId, int number) {
    String unknown = "a call";
    try (FileInputStream in = new FileInputStream(file(processId))) {
      List<String> sites = new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
      return number > NONE && number <= sites.size() ? sites.get(number - 1) : unknown;
    } catch (IOException ofAnotherJob) {
      return unknown;
    }
  }

  private static int ownProcessId() throws IOException {
    return segment().processId(RankProcess.current().orElseThrow().rank());
  }

  private static File file(int processId) throws IOException {
    return segment().directory().resolve("sites-" + processId).toFile();
  }

  private static JobSegment segment() throws IOException {
    return RankProcess.current()
        .filter(rank -> rank.directory().isPresent())
        .orElseThrow(IOException::new)
        .segment();
  }

  /** Such as "rank 2: send at Heat.java:41", with the rank that the process has in its job. */
  public static String describe(int processId, int number) {
    return "rank " + JobSegment.rankOf(processId) + ": " + lookUp(processId, number);
  }

  /** Under {@code --check}, a sentence that names the send of a message; otherwise empty. */
  public static String noteOnSend(Channel channel, int source, long stamp) {
    int site = TypeStamp.site(stamp);
    return Checking.ON && site != NONE
        ? "\n  The message comes from " + describe(channel.link(source).processId(), site)
        : "";
  }
}
