package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.huddlempi.launcher.LaunchException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The site's MPI library, loaded and recognised. */
record Library(String name, SymbolLookup symbols, Abi abi) {
  private static final List<String> OPEN_MPI_NAMES = List.of("libmpi.so.40", "libmpi.40.dylib");
  private static final List<String> MPICH_NAMES =
      List.of("libmpi.so.12", "libmpich.so.12", "libmpi_cray.so.12", "libmpi.12.dylib");
  private static final List<String> MPICH_FAMILY = List.of("MPICH", "MVAPICH", "Intel(R) MPI");
  private static final int VERSION_BYTES = 8192;

  /** The JVM raises SIGSEGV on purpose, and these libraries would take it for a crash. */
  private static final Map<String, String> NO_SIGNAL_HANDLERS =
      Map.of(
          "UCX_ERROR_SIGNALS", "",
          "OMPI_MCA_opal_signal", "",
          "IPATH_NO_BACKTRACE", "1",
          "HFI_NO_BACKTRACE", "1");

  /** {@code given} is a name or a path; if empty, the loader's path is searched. */
  static Library load(String given) throws LaunchException {
    try (Arena arena = Arena.ofConfined()) {
      NO_SIGNAL_HANDLERS.forEach(
          (name, value) ->
              call(
                  Linker.nativeLinker().defaultLookup(),
                  "setenv",
                  arena.allocateFrom(name),
                  arena.allocateFrom(value),
                  0));
    }
    List<String> names = given.isEmpty() ? usualNames() : List.of(given);
    for (String name : names) {
      Optional<SymbolLookup> symbols = open(name);
      if (symbols.isPresent()) {
        return new Library(name, symbols.get(), recognise(name, symbols.get()));
      }
    }
    throw new LaunchException(
        "cannot load an MPI library as "
            + String.join(", ", names)
            + ". Load the site's MPI module, add its directory to LD_LIBRARY_PATH, or name the file with --mpi-library.");
  }

  /** A machine may have both families, and each works only under its own launcher. */
  private static List<String> usualNames() {
    Map<String, String> environment = System.getenv();
    boolean openMpiFirst =
        environment.containsKey("OMPI_COMM_WORLD_SIZE") || environment.containsKey("PMIX_RANK");
    return (openMpiFirst
            ? Stream.of(OPEN_MPI_NAMES, MPICH_NAMES)
            : Stream.of(MPICH_NAMES, OPEN_MPI_NAMES))
        .flatMap(List::stream)
        .toList();
  }

  private static Optional<SymbolLookup> open(String name) {
    try {
      return Optional.of(SymbolLookup.libraryLookup(name, Arena.global()));
    } catch (IllegalArgumentException notFound) {
      return Optional.empty();
    }
  }

  private static Abi recognise(String name, SymbolLookup symbols) throws LaunchException {
    if (symbols.find(Abi.OPEN_MPI_WORLD).isPresent()) {
      return Abi.ofOpenMpi(symbols);
    }
    if (symbols.find("MPI_Get_library_version").isEmpty()) {
      throw new LaunchException(name + " is not a library of MPI 3 or later");
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(VERSION_BYTES);
      MemorySegment number = arena.allocate(JAVA_INT);
      call(symbols, "MPI_Get_library_version", text, number);
      String version = text.getString(0).lines().findFirst().orElse("").strip();
      number.set(JAVA_INT, 0, 0);
      // MPICH can also be built with the standard's own ABI, which is a third.
      if (symbols.find("MPI_Abi_get_version").isPresent()) {
        call(symbols, "MPI_Abi_get_version", number, arena.allocate(JAVA_INT));
      }
      if (number.get(JAVA_INT, 0) > 0 || MPICH_FAMILY.stream().noneMatch(version::contains)) {
        throw new LaunchException(
            name
                + " ("
                + version
                + ") has an unknown ABI. Huddle knows Open MPI's, and MPICH's, which Intel MPI, MVAPICH and Cray share.");
      }
      return Abi.MPICH;
    }
  }

  /** A handle as an argument of {@link #call}. */
  Number handle(long value) {
    if (abi.handle().carrier() == int.class) {
      return (int) value;
    }
    return value;
  }

  /** Calls a function that is not called often, with integers and memory. It must succeed. */
  void call(String function, Object... arguments) {
    check(function, call(symbols, function, arguments));
  }

  private static int call(SymbolLookup symbols, String function, Object... arguments) {
    ValueLayout[] types = Arrays.stream(arguments).map(Library::typeOf).toArray(ValueLayout[]::new);
    try {
      return (int)
          Linker.nativeLinker()
              .downcallHandle(
                  symbols.find(function).orElseThrow(), FunctionDescriptor.of(JAVA_INT, types))
              .invokeWithArguments(arguments);
    } catch (Throwable thrown) {
      throw new IllegalStateException("cannot call " + function, thrown);
    }
  }

  private static ValueLayout typeOf(Object argument) {
    return argument instanceof Integer
        ? JAVA_INT
        : argument instanceof Long ? ValueLayout.JAVA_LONG : ADDRESS;
  }

  static void check(String function, int result) {
    if (result != 0) {
      throw new IllegalStateException(function + " of the native MPI failed with code " + result);
    }
  }
}
