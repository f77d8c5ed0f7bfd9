package dev.huddlempi.cli.program;

import java.util.Optional;
import java.util.Set;

/**
 * Tells the two dialects apart by the names that a program uses in package {@code mpi}. Neither
 * original API changes any more, so the lists are complete: any other class there is the user's.
 */
final class DialectNames {
  private static final String PACKAGE = "mpi/";

  private static final Set<String> SHARED_CLASSES =
      words(
          "CartParms Comm Datatype Errhandler GraphParms Group Intercomm Intracomm MPI MPIException"
              + " Op Prequest Request ShiftParms Status");
  private static final Set<String> MPJ_CLASSES = words("Cartcomm Graphcomm User_function");
  private static final Set<String> OPENMPI_CLASSES =
      words(
          "CartComm Count DistGraphNeighbors DoubleComplex DoubleInt File FileView FloatComplex"
              + " FloatInt Freeable GraphComm Info Int2 LongInt Message ShortInt Struct"
              + " UserFunction Version Win");

  private static final Set<String> SHARED_METHODS =
      words(
          "<init> Init Finalize clone equals finalize free getClass getType hashCode isMainThread"
              + " notify notifyAll queryThread toString wait");

  /** MPJ Express capitalises its methods and Open MPI does not. For these it is the reverse. */
  private static final Set<String> REVERSED_CASE_METHODS =
      words("InitThread getByteSize initThread");

  private static final Set<String> MPJ_CONSTANTS =
      words(
          "COMM_NULL DOUBLE2 EMPTY_STATUS FLOAT2 GROUP_NULL LB LONG2 NULL NUM_OF_PROCESSORS OBJECT"
              + " RECV_OVERHEAD SEND_OVERHEAD SHORT2 UB");

  private DialectNames() {}

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }

  /** Whether the class, given by its internal name, is part of either library. */
  static boolean isLibraryClass(String name) {
    return isShared(name) || ofClass(name).isPresent();
  }

  private static boolean isShared(String name) {
    return SHARED_CLASSES.contains(simpleName(name));
  }

  static Optional<Dialect> ofClass(String name) {
    if (MPJ_CLASSES.contains(simpleName(name))
        || name.startsWith("mpjbuf/")
        || name.startsWith("mpjdev/")
        || name.startsWith("xdev/")) {
      return Optional.of(Dialect.MPJ);
    }
    return OPENMPI_CLASSES.contains(simpleName(name))
        ? Optional.of(Dialect.OPENMPI)
        : Optional.empty();
  }

  static Optional<Dialect> ofMethod(String owner, String name) {
    if (!isShared(owner) || owner.equals("mpi/MPIException") || SHARED_METHODS.contains(name)) {
      return Optional.empty();
    }
    boolean capitalised = Character.isUpperCase(name.charAt(0));
    return Optional.of(
        capitalised != REVERSED_CASE_METHODS.contains(name) ? Dialect.MPJ : Dialect.OPENMPI);
  }

  /** Only MPJ Express has instance fields, such as {@code Status.source}. */
  static Optional<Dialect> ofField(String owner, String name) {
    boolean mpj =
        owner.equals("mpi/MPI")
            ? MPJ_CONSTANTS.contains(name)
            : isShared(owner) && Character.isLowerCase(name.charAt(0));
    return mpj ? Optional.of(Dialect.MPJ) : Optional.empty();
  }

  private static String simpleName(String name) {
    return name.startsWith(PACKAGE) ? name.substring(PACKAGE.length()) : "";
  }
}
