package mpi;

/** A handle that a program gives back when it is done with it. */
public interface Freeable {
  void free() throws MPIException;
}
