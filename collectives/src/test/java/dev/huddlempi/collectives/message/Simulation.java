package dev.huddlempi.collectives.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** Runs an algorithm for all ranks on one thread. Data moves only once both its ends are posted. */
final class Simulation {
  private final List<Rank> ranks = new ArrayList<>();

  private record Pending(int peer, LongFunction<Region> memory) {}

  Simulation(int size, Consumer<Steps> algorithm) {
    for (int self = 0; self < size; self++) {
      ranks.add(new Rank(size, self));
    }
    for (Rank rank : ranks) {
      algorithm.accept(rank);
      rank.awaitAll();
    }
  }

  static void run(int size, Consumer<Steps> algorithm) {
    assertThat(new Simulation(size, algorithm).play()).as("ranks that finish").hasSize(size);
  }

  /** Goes on until nothing moves, and returns the ranks that have finished. */
  List<Integer> play() {
    boolean moved = true;
    while (moved) {
      moved = false;
      for (Rank rank : ranks) {
        moved |= rank.receives.removeIf(rank::tryReceive);
        while (!rank.steps.isEmpty() && rank.steps.element().getAsBoolean()) {
          rank.steps.remove();
          moved = true;
        }
      }
    }
    return ranks.stream().filter(rank -> rank.steps.isEmpty()).map(Rank::self).toList();
  }

  private final class Rank extends Steps {
    private final Queue<BooleanSupplier> steps = new ArrayDeque<>();
    private final List<Pending> sends = new ArrayList<>();
    private final List<Pending> receives = new ArrayList<>();

    Rank(int size, int self) {
      super(size, self);
    }

    boolean tryReceive(Pending receive) {
      for (Iterator<Pending> offers = ranks.get(receive.peer).sends.iterator();
          offers.hasNext(); ) {
        Pending send = offers.next();
        if (send.peer == self()) {
          Region data = send.memory.apply(0);
          Region room = receive.memory.apply(data.bytes());
          assertThat(room.bytes()).isEqualTo(data.bytes());
          Region.copy(data, 0, room, 0, data.bytes());
          offers.remove();
          return true;
        }
      }
      return false;
    }

    @Override
    public void send(Region data, int to) {
      run(() -> sends.add(new Pending(to, bytes -> data)));
    }

    @Override
    public void receive(LongFunction<Region> roomForSize, int from) {
      run(() -> receives.add(new Pending(from, roomForSize)));
    }

    @Override
    public void receive(Region room, int from) {
      receive(bytes -> room, from);
    }

    @Override
    public void run(Runnable work) {
      steps.add(
          () -> {
            work.run();
            return true;
          });
    }

    @Override
    public void awaitReceives() {
      steps.add(receives::isEmpty);
    }

    @Override
    public void awaitAll() {
      steps.add(() -> receives.isEmpty() && sends.isEmpty());
    }
  }
}
