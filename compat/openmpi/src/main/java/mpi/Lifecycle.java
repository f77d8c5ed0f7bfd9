package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.ThreadLevel;
import dev.huddlempi.runtime.bootstrap.RankRuntime;
import dev.huddlempi.runtime.error.JobFailure;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs Init and Finalize, and knows whether they have been called. This dialect allows each only
 * once, except in an {@code @MpiTest}.
 */
final class Lifecycle {
  /** Open MPI sends a buffered message below this size at once, even if no buffer is attached. */
  private static final int EAGER_BYTES = 4096;

  private static volatile boolean initialized;
  private static volatile boolean running;
  private static String[] arguments = {};

  private Lifecycle() {}

  static synchronized void start(String @Nullable [] args, ThreadLevel level) throws MPIException {
    try {
      RankRuntime.launchUnlessRank(args, false);
    } catch (MpiException noJob) {
      // Throw directly: the fatal handler would end this JVM, which is no rank and may be running
      // tests.
      throw new MPIException(String.valueOf(noJob.getMessage()));
    }
    if (initialized && !Objects.requireNonNull(RankRuntime.current()).isUnderTest()) {
      throw new MPIException(
          JobFailure.describe("comes after an earlier Init. Call it once, at the start."));
    }
    try {
      MPI.COMM_WORLD.bind(Mpi.init(level));
      MPI.COMM_SELF.bind(Mpi.self());
      RankRuntime.running().process.allowsSpareRoom = true;
      RankRuntime.running().process.bufferedSends.exemptBelow(EAGER_BYTES);
    } catch (MpiException error) {
      throw Errors.raise(error);
    }
    if (args != null) {
      arguments = args.clone();
    }
    running = true;
    if (initialized) {
      MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_ARE_FATAL);
      MPI.COMM_SELF.setErrhandler(MPI.ERRORS_ARE_FATAL);
    }
    initialized = true;
  }

  static void finish() throws MPIException {
    check();
    try {
      Mpi.finish();
    } catch (MpiException error) {
      throw Errors.raise(error);
    }
    running = false;
  }

  static boolean isInitialized() {
    return initialized;
  }

  static boolean isRunning() {
    return running;
  }

  static void check() throws MPIException {
    if (!running) {
      throw Errors.raise(notRunning());
    }
  }

  static MpiException notRunning() {
    return Errors.of(
        ErrorClass.OTHER,
        initialized ? "comes after MPI was finalized." : "comes before MPI is initialized.");
  }

  /** The entries of {@link MPI#INFO_ENV}. */
  static Map<String, String> environment() {
    String ranks = String.valueOf(Mpi.world().size());
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("command", "java");
    entries.put("argv", String.join(" ", arguments));
    entries.put("maxprocs", ranks);
    entries.put("soft", ranks);
    entries.put("host", Mpi.processorName());
    entries.put("arch", System.getProperty("os.arch"));
    entries.put("wdir", System.getProperty("user.dir"));
    entries.put("thread_level", "MPI_THREAD_" + Mpi.threadLevel());
    return entries;
  }
}
