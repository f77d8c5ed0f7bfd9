package dev.huddlempi.tests.traffic;

import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import java.util.ArrayList;
import java.util.List;

/** Plays a script on each of two communicators at once, with a thread for either direction. */
public final class RandomTraffic {
  private static final int LANES = 2;

  private RandomTraffic() {}

  /** Takes the first seed, the number of seeds, and the letters per script. */
  public static void main(String[] args) throws InterruptedException {
    long firstSeed = Long.parseLong(args[0]);
    Mpi.run(
        world -> {
          Mpi.attachBuffer(Long.MAX_VALUE / 2);
          for (long seed = firstSeed; seed < firstSeed + Long.parseLong(args[1]); seed++) {
            play(world, seed, Integer.parseInt(args[2]));
          }
          Mpi.detachBuffer();
        });
  }

  private static void play(Comm world, long seed, int letters) throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int lane = 0; lane < LANES; lane++) {
      Comm comm = world.dup();
      long laneSeed = seed * LANES + lane;
      List<Script.Letter> script = Script.write(laneSeed, world.size(), letters);
      Receiver receiver = new Receiver(comm, laneSeed * world.size() + world.rank());
      threads.add(new Thread(() -> new Sender(comm).play(script), "sender of seed " + seed));
      threads.add(new Thread(() -> receiver.play(script), "receiver of seed " + seed));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
