package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.huddlempi.launcher.LaunchException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The cluster's native MPI library, and the ABI that it has. */
record MpiLibrary(String name, SymbolLookup symbols, MpiAbi abi) {
  private static final List<String> OPEN_MPI_NAMES = List.of("libmpi.so.40", "libmpi.40.dylib");
  private static final List<String> MPICH_NAMES =
      List.of("libmpi.so.12", "libmpich.so.12", "libmpi_cray.so.12", "libmpi.12.dylib");
  private static final List<String> STANDARD_NAMES =
      List.of("libmpi_abi.so.1", "libmpi_abi.1.dylib");
  private static final List<String> MPICH_FAMILY = List.of("MPICH", "MVAPICH", "Intel(R) MPI");
  private static final int VERSION_BYTES = 8192;

  /** Variables that keep MPI libraries from handling SIGSEGV, which the JVM raises on purpose. */
  private static final Map<String, String> NO_SIGNAL_HANDLERS =
      Map.of(
          "UCX_ERROR_SIGNALS", "",
          "OMPI_MCA_opal_signal", "",
          "IPATH_NO_BACKTRACE", "1",
          "HFI_NO_BACKTRACE", "1");

  /** Loads the library with this name or path. If that is empty, it tries the usual names. */
  static MpiLibrary load(String given) throws LaunchException {
    SymbolLookup libc = Linker.nativeLinker().defaultLookup();
    try (Arena arena = Arena.ofConfined()) {
      NO_SIGNAL_HANDLERS.forEach(
          (name, value) ->
              call(libc, "setenv", arena.allocateFrom(name), arena.allocateFrom(value), 0));
    }
    List<String> names = given.isEmpty() ? usualNames() : List.of(given);
    for (String name : names) {
      SymbolLookup symbols;
      try {
        symbols = SymbolLookup.libraryLookup(name, Arena.global());
      } catch (IllegalArgumentException notFound) {
        continue;
      }
      return new MpiLibrary(name, symbols, detectAbi(name, symbols));
    }
    throw new LaunchException(
        "cannot load an MPI library as "
            + String.join(", ", names)
            + ". Load the site's MPI module, add its directory to LD_LIBRARY_PATH, or name the file with --mpi-library.");
  }

  /** Puts the launcher's family first: a machine may have both, and each needs its own launcher. */
  private static List<String> usualNames() {
    Map<String, String> environment = System.getenv();
    boolean openMpiFirst =
        environment.containsKey("OMPI_COMM_WORLD_SIZE") || environment.containsKey("PMIX_RANK");
    return (openMpiFirst
            ? Stream.of(OPEN_MPI_NAMES, MPICH_NAMES, STANDARD_NAMES)
            : Stream.of(MPICH_NAMES, OPEN_MPI_NAMES, STANDARD_NAMES))
        .flatMap(List::stream)
        .toList();
  }

  private static MpiAbi detectAbi(String name, SymbolLookup symbols) throws LaunchException {
    if (symbols.find("MPI_Get_library_version").isEmpty()) {
      throw new LaunchException(name + " is not a library of MPI 3 or later");
    }
    try (Arena arena = Arena.ofConfined()) {
      // Both families can also be built with the standard ABI, so the library is asked first.
      MemorySegment major = arena.allocate(JAVA_INT);
      if (symbols.find("MPI_Abi_get_version").isPresent()) {
        call(symbols, "MPI_Abi_get_version", major, arena.allocate(JAVA_INT));
      }
      int standardVersion = major.get(JAVA_INT, 0);
      if (standardVersion == 1) {
        return MpiAbi.STANDARD;
      }
      if (standardVersion <= 0 && symbols.find(MpiAbi.OPEN_MPI_WORLD).isPresent()) {
        return MpiAbi.ofOpenMpi(symbols);
      }
      MemorySegment text = arena.allocate(VERSION_BYTES);
      call(symbols, "MPI_Get_library_version", text, arena.allocate(JAVA_INT));
      String version = text.getString(0).lines().findFirst().orElse("").strip();
      if (standardVersion > 1 || MPICH_FAMILY.stream().noneMatch(version::contains)) {
        throw new LaunchException(
            "%s (%s) has an unknown ABI. Huddle knows version 1 of the standard's, Open MPI's, and MPICH's, which Intel MPI, MVAPICH and Cray share."
                .formatted(name, version));
      }
      return MpiAbi.MPICH;
    }
  }

  /** Boxes a handle as the C type that this ABI uses, for {@link #call}. */
  Number handle(long value) {
    if (abi.handle().carrier() == int.class) {
      return (int) value;
    }
    return value;
  }

  /** Calls a function slowly, linking it each time, and throws if it fails. */
  void call(String function, Object... arguments) {
    check(function, call(symbols, function, arguments));
  }

  private static int call(SymbolLookup symbols, String function, Object... arguments) {
    ValueLayout[] types =
        Arrays.stream(arguments).map(MpiLibrary::typeOf).toArray(ValueLayout[]::new);
    try {
      return (int) downcall(symbols, function, types).invokeWithArguments(arguments);
    } catch (Throwable thrown) {
      throw new IllegalStateException("cannot call " + function, thrown);
    }
  }

  /** Links a function that returns an int, as all of MPI's do. */
  static MethodHandle downcall(
      SymbolLookup symbols, String function, MemoryLayout[] parameters, Linker.Option... options) {
    FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, parameters);
    return Linker.nativeLinker()
        .downcallHandle(symbols.find(function).orElseThrow(), type, options);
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
