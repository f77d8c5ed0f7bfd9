package mpi;

import dev.huddlempi.Command;
import dev.huddlempi.ErrorClass;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates the arguments of a spawn, which only its root reads. */
final class SpawnArgs {
  private SpawnArgs() {}

  static List<Command> commands(
      @Nullable String @Nullable [] executables,
      String @Nullable [] @Nullable [] argv,
      int @Nullable [] maxprocs,
      @Nullable Info @Nullable [] info) {
    if (executables == null
        || maxprocs == null
        || maxprocs.length < executables.length
        || (argv != null && argv.length < executables.length)
        || (info != null && info.length < executables.length)) {
      throw Errors.of(
          ErrorClass.ARG, "needs, at the root, an entry in each of its arrays for each command.");
    }
    List<Command> commands = new ArrayList<>();
    for (int i = 0; i < executables.length; i++) {
      commands.add(
          new Command(
              maxprocs[i],
              line(executables[i], argv == null ? null : argv[i]),
              directory(info == null ? null : info[i])));
    }
    return commands;
  }

  private static List<String> line(@Nullable String executable, String @Nullable [] argv) {
    if (executable == null) {
      throw Errors.of(ErrorClass.ARG, "needs a command at the root, but was given null.");
    }
    List<String> line = new ArrayList<>(List.of(executable));
    if (argv != null) {
      // A null ends the arguments, as it does in C.
      Arrays.stream(argv).takeWhile(Objects::nonNull).forEach(line::add);
    }
    return line;
  }

  private static Path directory(@Nullable Info info) {
    try {
      return Path.of(Info.addedTo(dev.huddlempi.Info.EMPTY, info).get("wdir").orElse(""));
    } catch (InvalidPathException invalid) {
      throw Errors.of(ErrorClass.SPAWN, "cannot use its wdir: " + invalid.getMessage());
    }
  }

  static void fill(int @Nullable [] errcodes, int count, int code) {
    if (errcodes != null) {
      Arrays.fill(errcodes, 0, Math.min(count, errcodes.length), code);
    }
  }
}
