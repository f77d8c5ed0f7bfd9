package org.example;

import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;

/** Counts the primes below a limit. Run it from an IDE with {@code -Dhuddle.np=4}. */
public final class Primes {
  private Primes() {}

  public static void main(String[] args) {
    int limit = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
    Mpi.run(
        world -> {
          int count = countBelow(world, limit);
          if (world.rank() == 0) {
            System.out.println(
                count + " primes below " + limit + ", on " + world.size() + " ranks");
          }
        });
  }

  /** Counts the primes below the limit. The odd numbers are dealt out to the ranks in turn. */
  static int countBelow(Comm comm, int limit) {
    int mine = comm.rank() == 0 && limit > 2 ? 1 : 0;
    for (long odd = 3 + 2L * comm.rank(); odd < limit; odd += 2L * comm.size()) {
      mine += isPrime(odd) ? 1 : 0;
    }
    return comm.allreduce(mine, Op.SUM);
  }

  private static boolean isPrime(long odd) {
    for (long divisor = 3; divisor * divisor <= odd; divisor += 2) {
      if (odd % divisor == 0) {
        return false;
      }
    }
    return true;
  }
}
