package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Regions;

/** Barrier in log2(p) rounds: in round k, each rank sends an empty message to rank + 2^k. */
public final class DisseminationBarrier {
  private DisseminationBarrier() {}

  public static void run(Steps steps) {
    int size = steps.size();
    for (int distance = 1; distance < size; distance *= 2) {
      steps.send(Regions.EMPTY, (steps.self() + distance) % size);
      steps.receive(Regions.EMPTY, (steps.self() - distance + size) % size);
      steps.awaitReceives();
    }
  }
}
