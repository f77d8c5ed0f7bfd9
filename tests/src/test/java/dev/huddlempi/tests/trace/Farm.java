package dev.huddlempi.tests.trace;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Request;
import dev.huddlempi.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * A master that deals out tasks, and prints how every kind of race went. A kept journal is replayed
 * on it, so its calls must stay as they are.
 */
final class Farm {
  private static final int TASKS = 24;
  private static final int STOP = -1;
  private static final int LAST_WORD_TAG = 1;

  private final Comm world;
  private final int taskTag;
  private final int[] task = new int[1];
  private final Buf buf = Buf.of(task);
  private final List<String> story = new ArrayList<>();

  private Farm(Comm world, int taskTag) {
    this.world = world;
    this.taskTag = taskTag;
  }

  public static void main(String[] args) {
    int taskTag = args.length > 0 ? Integer.parseInt(args[0]) : 0;
    Mpi.run(
        world -> {
          Farm farm = new Farm(world, taskTag);
          if (world.rank() == 0) {
            farm.deal();
            farm.hearLastWords();
            farm.story.forEach(System.out::println);
          } else {
            farm.work();
          }
        });
  }

  private static void dawdle() {
    LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(2_000_000));
  }

  private void work() {
    do {
      dawdle();
      world.sendrecv(Buf.of(task.clone()), 0, 0, buf, 0, Mpi.ANY_TAG);
    } while (task[0] != STOP);
    world.barrier();
    for (int word = 0; word < 3; word++) {
      dawdle();
      world.send(buf, 0, LAST_WORD_TAG + word);
    }
  }

  private void deal() {
    for (int next = 0; next < TASKS + world.size() - 1; next++) {
      int worker = nextWorker(next % 4);
      story.add("task " + next + " to " + worker);
      task[0] = next < TASKS ? next : STOP;
      world.send(buf, worker, taskTag);
    }
  }

  private int nextWorker(int way) {
    return switch (way) {
      case 0 -> world.recv(buf, Mpi.ANY_SOURCE, 0).source();
      case 1 -> world.mprobe(Mpi.ANY_SOURCE, 0).recv(buf).source();
      case 2 -> world.recv(buf, poll(() -> world.iprobe(Mpi.ANY_SOURCE, 0)), 0).source();
      default -> poll(world.irecv(buf, Mpi.ANY_SOURCE, 0)::test);
    };
  }

  private int poll(Supplier<Optional<Status>> look) {
    for (int misses = 0; ; misses++) {
      Optional<Status> found = look.get();
      if (found.isPresent()) {
        story.add(misses + " misses");
        return found.get().source();
      }
      LockSupport.parkNanos(100_000);
    }
  }

  private void hearLastWords() {
    world.barrier();
    Request[] first = fromEach(LAST_WORD_TAG);
    for (int left = first.length; left > 0; left--) {
      story.add("any " + Request.awaitAny(first).orElseThrow().index());
    }
    Request[] second = fromEach(LAST_WORD_TAG + 1);
    for (var some = Request.awaitSome(second); !some.isEmpty(); some = Request.awaitSome(second)) {
      story.add("some " + some.stream().map(Request.Completion::index).toList());
    }
    Request[] third = fromEach(LAST_WORD_TAG + 2);
    for (int i = 0; i < third.length; i++) {
      third[i].cancel();
      if (third[i].await().isCancelled()) {
        story.add("cancelled " + i);
        world.recv(buf, i + 1, LAST_WORD_TAG + 2);
      }
    }
  }

  private Request[] fromEach(int tag) {
    Request[] requests = new Request[world.size() - 1];
    Arrays.setAll(requests, i -> world.irecv(Buf.of(new int[1]), i + 1, tag));
    return requests;
  }
}
