package org.example;

import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;

/** Integrates the square of x from 0 to 3, by the midpoint rule. */
public final class Integral {
  private Integral() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          double area = area(world, 1_000_000);
          if (world.rank() == 0) {
            System.out.println(
                "the area is " + Math.round(area) + ", on " + world.size() + " ranks");
          }
        });
  }

  static double area(Comm world, int strips) {
    double width = 3.0 / strips;
    double mine =
        world
            .block(strips)
            .indices()
            .mapToDouble(i -> Math.pow((i + 0.5) * width, 2) * width)
            .sum();
    return world.allreduce(mine, Op.SUM);
  }
}
