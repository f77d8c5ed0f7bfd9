import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiFile;
import dev.huddlempi.MpiFile.Mode;
import dev.huddlempi.MpiFile.Representation;
import dev.huddlempi.Op;
import java.nio.file.Path;

/**
 * Saves a matrix whose columns are shared out among the ranks, or loads it at any other number of
 * ranks. The file holds two ints for the shape and then the rows, as DataOutputStream writes them.
 *
 * <pre>
 * huddle run -np 4 examples/Checkpoint.java save matrix.bin
 * huddle run -np 3 examples/Checkpoint.java load matrix.bin
 * </pre>
 */
public class Checkpoint {
  private static final int ROWS = 300;
  private static final int COLUMNS = 500;
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  /** One rank's columns of a matrix. */
  private record Strip(int rows, int columns, int first, double[][] cells) {
    static Strip of(Comm world, int rows, int columns) {
      int first = columns * world.rank() / world.size();
      int end = columns * (world.rank() + 1) / world.size();
      return new Strip(rows, columns, first, new double[rows][end - first]);
    }

    /** Makes the file's view select this rank's columns. */
    void setViewOf(MpiFile file) {
      Datatype strip =
          Datatype.DOUBLE.subarray(
              new int[] {rows, columns},
              new int[] {rows, cells[0].length},
              new int[] {0, first},
              Datatype.Order.ROW_MAJOR);
      file.setView(HEADER_BYTES, Datatype.DOUBLE, strip, Representation.EXTERNAL32);
    }

    double valueAt(int row, int column) {
      return Math.sqrt(row * columns + first + column);
    }
  }

  public static void main(String[] args) {
    if (args.length != 2 || !args[0].matches("save|load")) {
      throw new IllegalArgumentException("usage: Checkpoint save|load FILE");
    }
    Path path = Path.of(args[1]);
    Mpi.run(
        world -> {
          String result = args[0].equals("save") ? save(world, path) : load(world, path);
          if (world.rank() == 0) {
            System.out.println(world.size() + " ranks " + result);
          }
        });
  }

  private static String save(Comm world, Path path) {
    Strip strip = Strip.of(world, ROWS, COLUMNS);
    for (int row = 0; row < ROWS; row++) {
      for (int column = 0; column < strip.cells[row].length; column++) {
        strip.cells[row][column] = strip.valueAt(row, column);
      }
    }
    try (MpiFile file = MpiFile.open(world, path, Mode.CREATE, Mode.WRITE_ONLY)) {
      file.setSize(0);
      file.setView(0, Datatype.INT, Datatype.INT, Representation.EXTERNAL32);
      if (world.rank() == 0) {
        file.write(Buf.of(new int[] {ROWS, COLUMNS}));
      }
      strip.setViewOf(file);
      file.writeAll(Buf.of(strip.cells));
    }
    return "saved " + ROWS + " x " + COLUMNS + " cells";
  }

  private static String load(Comm world, Path path) {
    Strip strip;
    try (MpiFile file = MpiFile.open(world, path, Mode.READ_ONLY)) {
      int[] shape = new int[2];
      file.setView(0, Datatype.INT, Datatype.INT, Representation.EXTERNAL32);
      file.readAll(Buf.of(shape));
      long cells = (long) shape[0] * shape[1];
      if (shape[0] < 1 || file.size() != HEADER_BYTES + cells * Double.BYTES) {
        throw new IllegalArgumentException(path + " is not a whole checkpoint");
      }
      strip = Strip.of(world, shape[0], shape[1]);
      strip.setViewOf(file);
      file.readAll(Buf.of(strip.cells));
    }
    int intact = 0;
    for (int row = 0; row < strip.rows; row++) {
      for (int column = 0; column < strip.cells[row].length; column++) {
        intact += strip.cells[row][column] == strip.valueAt(row, column) ? 1 : 0;
      }
    }
    int total = world.allreduce(intact, Op.SUM);
    return "loaded " + strip.rows + " x " + strip.columns + " cells, " + total + " of them intact";
  }
}
