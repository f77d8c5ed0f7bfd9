package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Regions;

/** In round k each rank signals the one 2^k ahead: log2(p) rounds of empty messages. */
final class DisseminationBarrier {
  private DisseminationBarrier() {}

  static void run(Steps steps) {
    int size = steps.size();
    for (int distance = 1; distance < size; distance *= 2) {
      steps.send(Regions.EMPTY, (steps.self() + distance) % size);
      steps.receive(Regions.EMPTY, (steps.self() - distance + size) % size);
      steps.awaitReceives();
    }
  }
}
