package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiFile.Mode;
import dev.huddlempi.MpiFile.Representation;
import dev.huddlempi.MpiFile.Whence;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates the numbers and strings that {@link File} takes. */
final class FileArgs {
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

  static List<Mode> modes(int amode) {
    List<Mode> modes = new ArrayList<>();
    // MPI.MODE_CREATE to MPI.MODE_SEQUENTIAL are the bits 0 to 8, in the order of the enum.
    for (Mode mode : Mode.values()) {
      if ((amode & (1 << mode.ordinal())) != 0) {
        modes.add(mode);
      }
    }
    if (modes.size() != Integer.bitCount(amode)) {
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
