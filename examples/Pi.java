import dev.huddlempi.Mpi;
import dev.huddlempi.Op;

/** Computes pi as the integral of 4 / (1 + x * x) from 0 to 1. Each rank sums some of the steps. */
public class Pi {
  private static final int STEPS = 10_000_000;

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          double sum = 0;
          for (int step = world.rank(); step < STEPS; step += world.size()) {
            double x = (step + 0.5) / STEPS;
            sum += 4 / (1 + x * x);
          }
          world
              .reduce(sum / STEPS, Op.SUM, 0)
              .ifPresent(pi -> System.out.println("pi is about " + pi));
        });
  }
}
