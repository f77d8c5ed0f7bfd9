package mpi;

/** A handle without effect: every error is thrown to the caller. */
public class Errhandler {
  Errhandler() {}
}
