import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import java.util.Locale;

/** Three programs that compute for some seconds. Each prints its time, and then a result. */
public class Computing {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          world.barrier();
          double start = Mpi.wtime();
          double result =
              switch (args[0]) {
                case "primes" -> countPrimes(world);
                case "bodies" -> moveBodies(world);
                default -> relax(world);
              };
          if (world.rank() == 0) {
            System.out.printf(Locale.ROOT, "%.3f %s%n", Mpi.wtime() - start, result);
          }
        });
  }

  /** The last rank has the largest numbers, and so the most work. */
  private static double countPrimes(Comm world) {
    int share = 16_000_000 / world.size();
    int primes = 0;
    for (int number = world.rank() * share; number < (world.rank() + 1) * share; number++) {
      primes += isPrime(number) ? 1 : 0;
    }
    return world.allreduce(primes, Op.SUM);
  }

  private static boolean isPrime(int number) {
    for (int divisor = 2; divisor * divisor <= number; divisor++) {
      if (number % divisor == 0) {
        return false;
      }
    }
    return number > 1;
  }

  private static double moveBodies(Comm world) {
    double[] all = new double[6000];
    double[] own = new double[all.length / world.size()];
    for (int i = 0; i < own.length; i++) {
      own[i] = world.rank() * own.length + i;
    }
    for (int step = 0; step < 60; step++) {
      world.allgather(Buf.of(own), Buf.of(all));
      for (int i = 0; i < own.length; i++) {
        own[i] += 0.001 * pull(own[i], all);
      }
    }
    return world.allreduce(own[0], Op.SUM);
  }

  private static double pull(double place, double[] others) {
    double force = 0;
    for (double other : others) {
      double square = (other - place) * (other - place) + 1;
      force += (other - place) / (square * Math.sqrt(square));
    }
    return force;
  }

  private static double relax(Comm world) {
    int rows = 1000 / world.size();
    double[][] now = new double[rows + 2][1000];
    double[][] next = new double[rows + 2][1000];
    int above = world.rank() == 0 ? Mpi.PROC_NULL : world.rank() - 1;
    int below = world.rank() == world.size() - 1 ? Mpi.PROC_NULL : world.rank() + 1;
    for (int step = 0; step < 6000; step++) {
      world.sendrecv(Buf.of(now[1]), above, 0, Buf.of(now[rows + 1]), below, 0);
      world.sendrecv(Buf.of(now[rows]), below, 0, Buf.of(now[0]), above, 0);
      for (int y = 1; y <= rows; y++) {
        relaxRow(now[y - 1], now[y], now[y + 1], next[y]);
      }
      double[][] swap = now;
      now = next;
      next = swap;
    }
    return world.allreduce(now[1][1], Op.SUM);
  }

  private static void relaxRow(double[] above, double[] row, double[] below, double[] result) {
    for (int x = 1; x < row.length - 1; x++) {
      result[x] = (above[x] + below[x] + row[x - 1] + row[x + 1] + 1) / 4;
    }
  }
}
