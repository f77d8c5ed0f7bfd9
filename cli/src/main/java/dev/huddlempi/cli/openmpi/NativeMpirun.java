package dev.huddlempi.cli.openmpi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.platform.Executables;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Passes a native MPI program on to the next {@code mpirun} on the PATH, which Huddle's hides. */
final class NativeMpirun {
  /** Text that shows a use of MPI: symbols and libraries of a binary, or a Python import. */
  private static final List<String> MPI_MARKERS =
      List.of("MPI_Init\0", "MPI_Init_thread\0", "mpi_init_\0", "\0libmpi", "mpi4py");

  /** A binary's symbol tables come before its code, so only its start is searched. */
  private static final int SEARCHED_BYTES = 16 << 20;

  /**
   * Lists the mpiruns already tried. One may be a wrapper that starts Huddle's again, which would
   * otherwise loop.
   */
  private static final String TRIED_VARIABLE = "HUDDLE_MPIRUNS_TRIED";

  private NativeMpirun() {}

  /** The native MPI program that a command starts, directly or through Python. */
  static Optional<String> startedBy(List<String> command) throws LaunchException {
    String executable = command.get(0);
    if (!new File(executable).getName().startsWith("python")) {
      return programIn(List.of(executable));
    }
    return programIn(command.stream().filter(word -> word.endsWith(".py")).limit(1).toList());
  }

  /** The first word that names a native MPI program, unless one of them is {@code java}. */
  static Optional<String> programIn(List<String> words) throws LaunchException {
    for (String word : words) {
      if (JavaCommand.isJava(word)) {
        return Optional.empty();
      }
    }
    for (String word : words) {
      for (File file : word.endsWith(".py") ? List.of(new File(word)) : executables(word)) {
        if (usesMpi(file)) {
          return Optional.of(word);
        }
      }
    }
    return Optional.empty();
  }

  /** Runs the whole command line with the other {@code mpirun}, and returns its exit status. */
  static int run(String program, List<String> words) throws LaunchException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(otherMpirun(program).getPath()));
    command.addAll(words);
    try {
      ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
      builder.environment().put(TRIED_VARIABLE, tried() + command.get(0) + "\n");
      Process process = builder.start();
      Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
      return process.waitFor();
    } catch (IOException e) {
      throw new LaunchException("cannot start " + command.get(0), e);
    }
  }

  private static String tried() {
    return System.getenv().getOrDefault(TRIED_VARIABLE, "\n");
  }

  private static File otherMpirun(String program) throws LaunchException {
    for (File file : executables("mpirun")) {
      try {
        // An mpirun with mpjrun.sh beside it is Huddle's own.
        if (!tried().contains("\n" + file.getPath() + "\n")
            && !new File(file.getCanonicalFile().getParent(), "mpjrun.sh").exists()) {
          return file;
        }
      } catch (IOException e) {
        throw new LaunchException("cannot read " + file, e);
      }
    }
    throw new LaunchException(
        program
            + " is a native MPI program, and Huddle runs only Java. Start it with the mpirun of the"
            + " MPI that it was built with; there is none on the PATH.");
  }

  private static List<File> executables(String name) {
    return Executables.find(name, Path.of(""), System.getenv());
  }

  private static boolean usesMpi(File file) throws LaunchException {
    if (!file.isFile() || !file.canRead()) {
      return false;
    }
    try (InputStream bytes = new FileInputStream(file)) {
      String start = new String(bytes.readNBytes(SEARCHED_BYTES), ISO_8859_1);
      return MPI_MARKERS.stream().anyMatch(start::contains);
    } catch (IOException e) {
      throw new LaunchException("cannot read " + file, e);
    }
  }
}
