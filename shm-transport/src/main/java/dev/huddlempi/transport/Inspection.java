package dev.huddlempi.transport;

import java.util.List;

/**
 * An endpoint at one moment.
 *
 * @param activity grows whenever a frame moves or a thread falls asleep or wakes
 * @param sleepers the threads that wait for goals which are not met
 */
public record Inspection(long activity, List<Sleeper> sleepers, List<Held> held) {
  /** A thread and what it waits for. */
  public record Sleeper(Thread thread, List<Need> needs) {}

  /** A message that no receive has matched. */
  public record Held(long context, int processId, int source, int tag, long stamp) {}
}
