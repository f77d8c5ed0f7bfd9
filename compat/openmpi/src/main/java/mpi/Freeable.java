package mpi;

/** A handle that the program frees when it no longer needs it. */
public interface Freeable {
  void free() throws MPIException;
}
