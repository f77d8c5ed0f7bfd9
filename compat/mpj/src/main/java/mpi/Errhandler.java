package mpi;

/** An error handler. It has no effect: this dialect always throws errors to the caller. */
public class Errhandler {
  Errhandler() {}
}
