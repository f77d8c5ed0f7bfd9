import dev.huddlempi.Mpi;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Bodies in a plane attract each other. Each rank moves its block of them, and then all ranks share
 * the new state. The result is the same, bit for bit, at any number of ranks.
 */
public class NBody {
  private static final int BODIES = 200;
  private static final int STEPS = 100;
  private static final double DT = 0.001;
  private static final double SOFTENING = 0.01;

  record Body(int id, double x, double y, double vx, double vy) {
    double speed() {
      return Math.sqrt(vx * vx + vy * vy);
    }
  }

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          Body[] mine = world.block(BODIES).indices().mapToObj(NBody::atRest).toArray(Body[]::new);
          for (int step = 0; step < STEPS; step++) {
            Body[] all = world.allgather(mine);
            Arrays.setAll(mine, i -> moved(mine[i], all));
          }
          Body fastestHere = Stream.of(mine).reduce(atRest(0), NBody::faster);
          world
              .reduce(fastestHere, NBody::faster, 0)
              .ifPresent(
                  body ->
                      System.out.println(
                          "the fastest is body " + body.id + ", at " + body.speed()));
        });
  }

  private static Body atRest(int id) {
    return new Body(id, StrictMath.cos(id) * id / BODIES, StrictMath.sin(id) * id / BODIES, 0, 0);
  }

  private static Body moved(Body body, Body[] all) {
    double vx = body.vx;
    double vy = body.vy;
    for (Body other : all) {
      double dx = other.x - body.x;
      double dy = other.y - body.y;
      double squared = dx * dx + dy * dy + SOFTENING;
      double pull = DT / (squared * Math.sqrt(squared));
      vx += dx * pull;
      vy += dy * pull;
    }
    return new Body(body.id, body.x + vx * DT, body.y + vy * DT, vx, vy);
  }

  private static Body faster(Body one, Body other) {
    return other.speed() > one.speed() ? other : one;
  }
}
