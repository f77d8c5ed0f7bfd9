package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.JobDirectory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** This process as a rank of the native MPI, from its MPI_Init to its MPI_Finalize. */
final class NativeJob {

  /** The variables in which the launchers of Open MPI, MPICH and Slurm give the job's size. */
  private static final List<String> SIZE_VARIABLES =
      List.of("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS");

  /** Each rank sends all others an entry: its host's number, then the name of its directory. */
  private static final int ENTRY_BYTES = 64;

  private static volatile @Nullable NativeJob current;

  private final MpiLibrary library;
  private final Number world;

  /** MPI needs Init and Finalize on one thread, and the main thread has ended by Finalize. */
  private final ExecutorService initThread =
      Executors.newSingleThreadExecutor(
          task -> {
            ThreadGroup system = Thread.currentThread().getThreadGroup().getParent();
            Thread thread = new Thread(system, task, "huddle-native");
            thread.setDaemon(true);
            return thread;
          });

  private final int rank;
  private final List<Member> members;

  /**
   * A rank of the job.
   *
   * @param host the lowest rank on its host
   */
  record Member(int rank, int host, String directoryName) {}

  private NativeJob(MpiLibrary library) throws LaunchException {
    this.library = library;
    world = library.handle(library.abi().world());
    if (CompletableFuture.supplyAsync(this::init, initThread).join()
        < library.abi().threadSerialized()) {
      throw new LaunchException(
          library.name() + " does not offer MPI_THREAD_SERIALIZED, which Huddle needs");
    }
    rank = queryInt("MPI_Comm_rank", world);
    int size = queryInt("MPI_Comm_size", world);
    checkNotAlone(size);
    members = gatherMembers(size);
  }

  static NativeJob join(MpiLibrary library) throws LaunchException {
    NativeJob job = new NativeJob(library);
    current = job;
    return job;
  }

  static NativeJob current() {
    return requireNonNull(current);
  }

  private int init() {
    return queryInt(
        "MPI_Init_thread",
        MemorySegment.NULL,
        MemorySegment.NULL,
        library.abi().threadSerialized());
  }

  /** Calls a function whose last parameter is an output of type int, and returns that. */
  private int queryInt(String function, Object... arguments) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(JAVA_INT);
      Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
      all[arguments.length] = result;
      library.call(function, all);
      return result.get(JAVA_INT, 0);
    }
  }

  /** Under another MPI's launcher, each rank would run as a job of its own, and seem to succeed. */
  private void checkNotAlone(int size) throws LaunchException {
    String name =
        SIZE_VARIABLES.stream().filter(System.getenv()::containsKey).findFirst().orElse("");
    if (size == 1 && !name.isEmpty() && !"1".equals(System.getenv(name))) {
      throw new LaunchException(
          "%s is %s, but %s finds no other rank. Name the library of this launcher's own MPI with --mpi-library; with srun, also check --mpi."
              .formatted(name, System.getenv(name), library.name()));
    }
  }

  private List<Member> gatherMembers(int size) {
    MpiAbi abi = library.abi();
    Number bytes = library.handle(abi.byteType());
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment hostHandle = arena.allocate(JAVA_LONG);
      Number noInfo = library.handle(abi.noInfo());
      library.call("MPI_Comm_split_type", world, abi.splitShared(), rank, noInfo, hostHandle);
      Number host =
          library.handle(
              abi.handle().carrier() == int.class
                  ? hostHandle.get(JAVA_INT, 0)
                  : hostHandle.get(JAVA_LONG, 0));
      MemorySegment entry = arena.allocate(ENTRY_BYTES, Long.BYTES);
      entry.set(JAVA_INT, 0, rank);
      library.call("MPI_Bcast", entry, Integer.BYTES, bytes, 0, host);
      library.call("MPI_Comm_free", hostHandle);
      entry.setString(Integer.BYTES, JobDirectory.freshName());
      MemorySegment entries = arena.allocate((long) size * ENTRY_BYTES, Long.BYTES);
      library.call("MPI_Allgather", entry, ENTRY_BYTES, bytes, entries, ENTRY_BYTES, bytes, world);
      List<Member> all = new ArrayList<>();
      for (int peer = 0; peer < size; peer++) {
        MemorySegment its = entries.asSlice((long) peer * ENTRY_BYTES);
        all.add(new Member(peer, its.get(JAVA_INT, 0), its.getString(Integer.BYTES)));
      }
      return all;
    }
  }

  MpiLibrary library() {
    return library;
  }

  Member self() {
    return members.get(rank);
  }

  List<Member> members() {
    return members;
  }

  void abort(int status) {
    library.call("MPI_Abort", world, status);
  }

  void finish() {
    CompletableFuture.runAsync(() -> library.call("MPI_Finalize"), initThread).join();
  }
}
