package dev.huddlempi.launcher.spawn;

import java.io.Serializable;

/**
 * How to reach the leader of a group in another job, or in this one.
 *
 * @param context the context id of the messages between the two leaders; the client chooses it
 * @param address the directory of the leader's job
 */
public record LeaderAddress(int processId, long context, String address) implements Serializable {
  public static LeaderAddress parse(String text) {
    String[] fields = text.split(",", 3);
    return new LeaderAddress(Integer.parseInt(fields[0]), Long.parseLong(fields[1]), fields[2]);
  }

  String format() {
    return processId + "," + context + "," + address;
  }
}
