package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.MpiFile;
import dev.huddlempi.MpiFile.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The files of the checks, which lie in the job's working directory. */
final class TestFiles {
  static final Path PATH = Path.of("a file.bin");

  private TestFiles() {}

  /** An empty file at {@link #PATH}, which goes when it is closed. */
  static MpiFile scratch(Comm comm) {
    return MpiFile.open(
        comm, PATH, Mode.CREATE, Mode.EXCLUSIVE, Mode.READ_WRITE, Mode.DELETE_ON_CLOSE);
  }

  /** Collective: replaces the contents by plain Java I/O. */
  static void store(Comm comm, byte[] contents) throws IOException {
    comm.barrier();
    if (comm.rank() == 0) {
      Files.write(PATH, contents);
    }
    comm.barrier();
  }

  /** Collective: the contents by plain Java I/O. */
  static byte[] stored(Comm comm) throws IOException {
    comm.barrier();
    byte[] contents = Files.readAllBytes(PATH);
    comm.barrier();
    return contents;
  }

  /** Names the first difference, where AssertJ would print both arrays. */
  static void assertSameBytes(byte[] actual, byte[] expected) {
    assertThat(Arrays.mismatch(actual, expected))
        .as("first difference of %d bytes from the %d expected", actual.length, expected.length)
        .isEqualTo(-1);
  }

  static byte[] randomBytes(long seed, int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  /** A view in which the ranks take turns, one item each. */
  static void takeTurns(Comm comm, MpiFile file, long displacement, Datatype type) {
    file.setView(
        displacement + comm.rank() * type.size(), type, type.resized(0, comm.size() * type.size()));
  }
}
