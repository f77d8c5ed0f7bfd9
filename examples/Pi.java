import dev.huddlempi.Mpi;
import dev.huddlempi.Op;

/** Integrates 4 / (1 + x * x) from 0 to 1 by the midpoint rule. The ranks take steps in turn. */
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
