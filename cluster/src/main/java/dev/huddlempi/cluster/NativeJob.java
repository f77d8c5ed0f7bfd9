package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.huddlempi.launcher.JobDirectory;
import dev.huddlempi.launcher.LaunchException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** This process in the native MPI's world, from that one's Init to its Finalize. */
final class NativeJob {
  private static final int THREAD_SERIALIZED = 2;

  /** What the launchers of Open MPI, MPICH and Slurm say of the number of ranks. */
  private static final List<String> SIZE_VARIABLES =
      List.of("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS");

  /** A rank's card is its host's number, and then the name of its directory. */
  private static final int CARD_BYTES = 64;

  private static volatile @Nullable NativeJob current;

  private final Library library;
  private final Number world;

  /** MPI wants Finalize from the thread of Init, and by then the main thread has ended. */
  private final ExecutorService keeper =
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

  private NativeJob(Library library) throws LaunchException {
    this.library = library;
    world = library.handle(library.abi().world());
    if (CompletableFuture.supplyAsync(this::init, keeper).join() < THREAD_SERIALIZED) {
      throw new LaunchException(
          library.name() + " does not offer MPI_THREAD_SERIALIZED, which Huddle needs");
    }
    rank = ask("MPI_Comm_rank", world);
    int size = ask("MPI_Comm_size", world);
    checkNotAlone(size);
    members = introduce(size);
  }

  static NativeJob join(Library library) throws LaunchException {
    NativeJob job = new NativeJob(library);
    current = job;
    return job;
  }

  static NativeJob current() {
    return requireNonNull(current);
  }

  private int init() {
    return ask("MPI_Init_thread", MemorySegment.NULL, MemorySegment.NULL, THREAD_SERIALIZED);
  }

  /** Calls a function whose last parameter takes its answer. */
  private int ask(String function, Object... arguments) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment answer = arena.allocate(JAVA_INT);
      Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
      all[arguments.length] = answer;
      library.call(function, all);
      return answer.get(JAVA_INT, 0);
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

  private List<Member> introduce(int size) {
    Abi abi = library.abi();
    Number bytes = library.handle(abi.byteType());
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment made = arena.allocate(JAVA_LONG);
      library.call(
          "MPI_Comm_split_type",
          world,
          abi.splitShared(),
          rank,
          library.handle(abi.noInfo()),
          made);
      Number host =
          library.handle(
              abi.handle().carrier() == int.class ? made.get(JAVA_INT, 0) : made.get(JAVA_LONG, 0));
      MemorySegment card = arena.allocate(CARD_BYTES, Long.BYTES);
      card.set(JAVA_INT, 0, rank);
      library.call("MPI_Bcast", card, Integer.BYTES, bytes, 0, host);
      library.call("MPI_Comm_free", made);
      card.setString(Integer.BYTES, JobDirectory.freshName());
      MemorySegment cards = arena.allocate((long) size * CARD_BYTES, Long.BYTES);
      library.call("MPI_Allgather", card, CARD_BYTES, bytes, cards, CARD_BYTES, bytes, world);
      return IntStream.range(0, size)
          .mapToObj(
              peer ->
                  new Member(
                      peer,
                      cards.get(JAVA_INT, (long) peer * CARD_BYTES),
                      cards.getString((long) peer * CARD_BYTES + Integer.BYTES)))
          .toList();
    }
  }

  Library library() {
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
    CompletableFuture.runAsync(() -> library.call("MPI_Finalize"), keeper).join();
  }
}
