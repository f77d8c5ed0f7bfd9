package mpi;

import dev.huddlempi.Mpi;
import dev.huddlempi.Similarity;

/**
 * MPJ Express's special values, and their translation to and from the API's. A program can
 * overwrite the fields of {@link MPI}, which are not final, so the dialect reads these instead.
 */
final class MpjConstants {
  static final int UNDEFINED = -1;
  static final int ANY_SOURCE = -2;
  static final int ANY_TAG = -2;
  static final int PROC_NULL = -3;

  private MpjConstants() {}

  static int tagToApi(int tag) {
    return tag == ANY_TAG ? Mpi.ANY_TAG : tag;
  }

  static int tagFromApi(int tag) {
    return tag == Mpi.ANY_TAG ? ANY_TAG : tag;
  }

  static int rankFromApi(int rank) {
    return rank >= 0 ? rank : rank == Mpi.PROC_NULL ? PROC_NULL : ANY_SOURCE;
  }

  static int fromApi(Similarity similarity) {
    if (similarity == Similarity.IDENTICAL) {
      return MPI.IDENT;
    }
    if (similarity == Similarity.CONGRUENT) {
      return MPI.CONGRUENT;
    }
    return similarity == Similarity.SIMILAR ? MPI.SIMILAR : MPI.UNEQUAL;
  }
}
