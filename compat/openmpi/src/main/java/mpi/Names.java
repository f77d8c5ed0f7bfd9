package mpi;

/** The names that programs give to handles. */
final class Names {
  private Names() {}

  /** Cuts a name to MPI's limit, which counts the zero that ends a C string. */
  static String shortened(String name) {
    return name.substring(0, Math.min(name.length(), MPI.MAX_OBJECT_NAME - 1));
  }
}
