import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import java.util.stream.Stream;

/**
 * The same N-body with records, and with arrays that are packed by hand. It prints its seconds and
 * a checksum. The fewer the bodies, the more of the time goes into sharing them.
 */
public class Bodies {
  private static final int FIELDS = 7;
  private static final double DT = 1e-4;

  record Body(double x, double y, double z, double vx, double vy, double vz, double mass) {}

  public static void main(String[] args) {
    int bodies = Integer.parseInt(args[1]);
    int steps = Integer.parseInt(args[2]);
    Mpi.run(
        world -> {
          Body[] mine =
              world
                  .block(bodies)
                  .indices()
                  .mapToObj(
                      i -> new Body(Math.sin(i), Math.cos(3 * i), Math.sin(7 * i), 0, 0, 0, 1))
                  .toArray(Body[]::new);
          world.barrier();
          double start = Mpi.wtime();
          double check =
              args[0].equals("records")
                  ? withRecords(world, mine, steps)
                  : packed(world, mine, bodies, steps);
          if (world.rank() == 0) {
            System.out.println(Mpi.wtime() - start + " " + check);
          }
        });
  }

  private static double withRecords(Comm world, Body[] mine, int steps) {
    for (int step = 0; step < steps; step++) {
      Body[] all = world.allgather(mine);
      for (int i = 0; i < mine.length; i++) {
        mine[i] = moved(mine[i], all);
      }
    }
    return mine[0].x;
  }

  private static Body moved(Body body, Body[] all) {
    double vx = body.vx;
    double vy = body.vy;
    double vz = body.vz;
    for (Body other : all) {
      double dx = other.x - body.x;
      double dy = other.y - body.y;
      double dz = other.z - body.z;
      double pull = pull(other.mass, dx, dy, dz);
      vx += dx * pull;
      vy += dy * pull;
      vz += dz * pull;
    }
    return new Body(body.x + vx * DT, body.y + vy * DT, body.z + vz * DT, vx, vy, vz, body.mass);
  }

  private static double packed(Comm world, Body[] start, int bodies, int steps) {
    double[] mine =
        Stream.of(start)
            .flatMapToDouble(
                b -> java.util.stream.DoubleStream.of(b.x, b.y, b.z, b.vx, b.vy, b.vz, b.mass))
            .toArray();
    double[] all = new double[bodies * FIELDS];
    for (int step = 0; step < steps; step++) {
      world.allgatherv(Buf.of(mine), Buf.of(all));
      for (int i = 0; i < mine.length; i += FIELDS) {
        move(mine, i, all);
      }
    }
    return mine[0];
  }

  private static void move(double[] mine, int i, double[] all) {
    double vx = mine[i + 3];
    double vy = mine[i + 4];
    double vz = mine[i + 5];
    for (int j = 0; j < all.length; j += FIELDS) {
      double dx = all[j] - mine[i];
      double dy = all[j + 1] - mine[i + 1];
      double dz = all[j + 2] - mine[i + 2];
      double pull = pull(all[j + 6], dx, dy, dz);
      vx += dx * pull;
      vy += dy * pull;
      vz += dz * pull;
    }
    mine[i] += vx * DT;
    mine[i + 1] += vy * DT;
    mine[i + 2] += vz * DT;
    mine[i + 3] = vx;
    mine[i + 4] = vy;
    mine[i + 5] = vz;
  }

  private static double pull(double mass, double dx, double dy, double dz) {
    double squared = dx * dx + dy * dy + dz * dz + 0.01;
    return DT * mass / (squared * Math.sqrt(squared));
  }
}
