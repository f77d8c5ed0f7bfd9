import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiFile;
import dev.huddlempi.MpiFile.Mode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The ranks fill a file with longs, taking turns: once by a collective write, and once by a
 * FileChannel write for each long. The two ways alternate. Each starts from an empty file, is timed
 * from barrier to barrier, and does not wait for the disk.
 */
public class CollectiveWrite {
  private static final int PIECES = 1 << 20;
  private static final int WARM_UPS = 3;
  private static final int TRIALS = 9;

  private interface Write {
    void run() throws IOException;
  }

  public static void main(String[] args) throws IOException {
    Comm world = Mpi.init();
    String made = world.rank() == 0 ? Files.createTempDirectory("huddle-bench").toString() : null;
    Path directory = Path.of(world.objects().bcast(made, 0));
    compare(world, directory.resolve("collective"), directory.resolve("plain"));
    if (world.rank() == 0) {
      Files.delete(directory);
    }
    Mpi.finish();
  }

  private static void compare(Comm world, Path one, Path other) throws IOException {
    long[] mine =
        LongStream.iterate(world.rank(), i -> i < PIECES, i -> i + world.size()).toArray();
    double[] collective = new double[WARM_UPS + TRIALS];
    double[] plain = new double[WARM_UPS + TRIALS];
    Mode[] modes = {Mode.CREATE, Mode.WRITE_ONLY, Mode.DELETE_ON_CLOSE};
    try (MpiFile file = MpiFile.open(world, one, modes);
        MpiFile plainFile = MpiFile.open(world, other, modes);
        FileChannel channel = FileChannel.open(other, StandardOpenOption.WRITE)) {
      for (int trial = 0; trial < collective.length; trial++) {
        file.setSize(0);
        plainFile.setSize(0);
        collective[trial] = millis(world, () -> writeCollectively(world, file, mine));
        plain[trial] = millis(world, () -> writeEach(channel, mine));
      }
      if (world.rank() == 0 && Files.mismatch(one, other) >= 0) {
        throw new IllegalStateException("the two files differ");
      }
    }
    if (world.rank() == 0) {
      System.out.printf(
          "%d ranks, %d pieces of 8 bytes, medians of %d%n", world.size(), PIECES, TRIALS);
      System.out.printf("collective write      %8.1f ms%n", median(collective));
      System.out.printf("one write per piece   %8.1f ms%n", median(plain));
      System.out.printf("ratio                 %8.1f%n", median(plain) / median(collective));
    }
  }

  private static void writeCollectively(Comm world, MpiFile file, long[] mine) {
    Datatype inTurn = Datatype.LONG.resized(0, (long) world.size() * Long.BYTES);
    file.setView((long) world.rank() * Long.BYTES, Datatype.LONG, inTurn);
    file.writeAll(Buf.of(mine));
  }

  /** Each long is its own index in the file. */
  private static void writeEach(FileChannel channel, long[] mine) throws IOException {
    ByteBuffer piece = ByteBuffer.allocateDirect(Long.BYTES).order(ByteOrder.nativeOrder());
    for (long value : mine) {
      channel.write(piece.clear().putLong(0, value), value * Long.BYTES);
    }
  }

  private static double millis(Comm world, Write write) throws IOException {
    world.barrier();
    long start = System.nanoTime();
    write.run();
    world.barrier();
    return (System.nanoTime() - start) / 1e6;
  }

  private static double median(double[] times) {
    return Arrays.stream(times).skip(WARM_UPS).sorted().toArray()[TRIALS / 2];
  }
}
