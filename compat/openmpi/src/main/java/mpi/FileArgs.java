package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiFile.Mode;
import dev.huddlempi.MpiFile.Representation;
import dev.huddlempi.MpiFile.Whence;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates the numbers and strings that {@link File} takes. */
final class FileArgs {
  private static final Map<Integer, Mode> MODES =
      Map.of(
          MPI.MODE_CREATE, Mode.CREATE,
          MPI.MODE_RDONLY, Mode.READ_ONLY,
          MPI.MODE_WRONLY, Mode.WRITE_ONLY,
          MPI.MODE_RDWR, Mode.READ_WRITE,
          MPI.MODE_DELETE_ON_CLOSE, Mode.DELETE_ON_CLOSE,
          MPI.MODE_UNIQUE_OPEN, Mode.UNIQUE_OPEN,
          MPI.MODE_EXCL, Mode.EXCLUSIVE,
          MPI.MODE_APPEND, Mode.APPEND,
          MPI.MODE_SEQUENTIAL, Mode.SEQUENTIAL);
  private static final Map<Integer, Whence> ORIGINS =
      Map.of(MPI.SEEK_SET, Whence.START, MPI.SEEK_CUR, Whence.CURRENT, MPI.SEEK_END, Whence.END);

  private FileArgs() {}

  static Path path(@Nullable String filename) {
    if (filename == null) {
      throw Errors.of(ErrorClass.BAD_FILE, "was given null for a file name.");
    }
    try {
      return Path.of(filename);
    } catch (InvalidPathException invalid) {
      throw Errors.of(ErrorClass.BAD_FILE, "was given no valid file name: " + invalid.getMessage());
    }
  }

  static Mode[] modes(int amode) {
    Mode[] modes =
        MODES.keySet().stream()
            .filter(bit -> (amode & bit) != 0)
            .map(MODES::get)
            .toArray(Mode[]::new);
    if (modes.length != Integer.bitCount(amode)) {
      throw Errors.of(
          ErrorClass.AMODE, "was given mode " + amode + "; it takes a sum of MPI.MODE_... bits.");
    }
    return modes;
  }

  static Whence whence(int whence) {
    Whence origin = ORIGINS.get(whence);
    if (origin == null) {
      throw Errors.of(
          ErrorClass.ARG,
          "was given whence " + whence + "; it takes MPI.SEEK_SET, SEEK_CUR or SEEK_END.");
    }
    return origin;
  }

  static Representation representation(@Nullable String datarep) {
    return switch (String.valueOf(datarep).toLowerCase(Locale.ROOT)) {
      case "native", "internal" -> Representation.NATIVE;
      case "external32" -> Representation.EXTERNAL32;
      default ->
          throw Errors.of(
              ErrorClass.UNSUPPORTED_DATAREP,
              "was given the representation \""
                  + datarep
                  + "\"; it takes native, internal or external32.");
    };
  }
}
