package dev.huddlempi.collectives;

/**
 * One call of a collective, with its algorithm chosen. It is a class and not a pair of lambdas,
 * because the JIT's first tier makes each capturing lambda through a call into the JVM.
 */
public abstract class Collective {
  private final long signature;

  /** Whether a blocking call is faster on a board. All ranks agree on that. */
  final boolean suitsBoard;

  Collective(long signature, boolean suitsBoard) {
    this.signature = signature;
    this.suitsBoard = suitsBoard;
  }

  public final long signature() {
    return signature;
  }

  abstract void onMessages(Steps steps);

  /** Called only if it {@link #suitsBoard}. */
  void onBoard(Board board) {
    throw new UnsupportedOperationException();
  }
}
