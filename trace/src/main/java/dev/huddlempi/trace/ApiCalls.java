package dev.huddlempi.trace;

import java.util.Set;

/** Says which methods of the three APIs are MPI calls that a journal records. */
public final class ApiCalls {
  static final String RECORDER = "dev/huddlempi/trace/rank/Recorder";
  static final String STRING_TO_VOID = "(Ljava/lang/String;)V";

  private static final Set<String> PACKAGES = Set.of("dev/huddlempi/", "mpi/");

  /** The handles on which calls communicate, in any of the APIs. */
  private static final Set<String> CLASSES =
      words(
          """
          CartComm Cartcomm Collectives Comm Communicator DistGraphComm File FileTransfers GraphComm
          Graphcomm Intercomm Intracomm MPI Message Mpi MpiFile MpiFile$Split Neighbors ObjectComm
          PartitionedReceive PartitionedSend Pending Plan Port Prequest Request
          Win Window
          """);

  /**
   * The methods that a journal leaves out. They communicate nothing, except for {@code run} and
   * {@code pool}, which would hide all calls of the program within them.
   */
  private static final Set<String> LOCAL =
      words(
          """
          <init> Coords Dims_create Get Get_processor_name Group Initialized Is_null Rank Remote_size Shift
          Size Wtick Wtime appNumber attributes block bytes coords createDims destinations dims dimsCreate
          displacementUnit equals errorHandler finalize getCoords getDims getGroup getName
          getProcessorName getRank getRemoteSize getTopo getTopology getVersion group hashCode inDegree info
          isActive isFinalized isInitialized isInter isMainThread isNull isOpen isRunning isThreadMain memory
          modes name neighbors neighborsOf newByteBuffer newCharBuffer newDoubleBuffer newFloatBuffer
          newIntBuffer newLongBuffer newShortBuffer nonblocking objects outDegree owner parent periodic pool
          persistent processorName queryThread rank rankAt region remoteGroup remoteSize run self sharedMemory shift
          slice sources status threadLevel toString view world wtick wtime
          """);

  /** The calls that are not public: {@code Mpi.run} finalizes through one. */
  private static final Set<String> PRIVATE_CALLS = Set.of("dev/huddlempi/Mpi.finish");

  private ApiCalls() {}

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  /** Whether a class, given by its internal name, has traced methods. */
  static boolean declaresCalls(String owner) {
    int cut = owner.lastIndexOf('/') + 1;
    return PACKAGES.contains(owner.substring(0, cut)) && CLASSES.contains(owner.substring(cut));
  }

  static boolean isPrivateCall(String owner, String method) {
    return PRIVATE_CALLS.contains(owner + "." + method);
  }

  public static boolean isTraced(String owner, String method) {
    // These names are local queries, except on a file or a window, where they do real work.
    return declaresCalls(owner)
        && switch (method) {
          case "size", "getSize" -> owner.endsWith("File");
          case "allocate" -> owner.endsWith("Window");
          default -> !LOCAL.contains(method);
        };
  }
}
